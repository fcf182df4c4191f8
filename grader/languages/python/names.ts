/** `shootRay` is `shoot_ray`. A class's or a constant's name stays as it is. guest/names.py has the same rule. */
export function snakeCase(name: string): string {
  if (!/^[a-z]/.test(name)) return name;
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}
