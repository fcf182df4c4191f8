const STYLE = /\.(?:css|s[ac]ss|less)$/i;
const MEDIA = /[^/\\]+\.(?:svg|png|jpe?g|gif|webp|avif|ico|bmp|mp[34]|wav|ogg|webm|woff2?|ttf)$/i;

/** What a bundler gives for an imported style sheet or picture. A test runner looks inside neither. */
export function assetModule(path: string): object | undefined {
  const classNames = new Proxy({}, { get: (_, name) => (typeof name === 'string' ? name : undefined) });
  const value = STYLE.test(path) ? classNames : MEDIA.exec(path)?.[0];
  return value ? { __esModule: true, default: value } : undefined;
}
