import type { SimObject, World } from '../provided/index';

export function addInventoryCommands(world: World): void {
  world.addCommand('inventory', (player) => player.displayPossessions());
  world.addCommand('take', (player, name) => {
    const thing = named(name, player.here().getThings());
    if (thing) player.take(thing);
    else player.say(name ? `I see no ${name}` : 'Take what?');
  });
  world.addCommand('drop', (player, name) => {
    const thing = named(name, player.getPossessions());
    if (thing) player.lose(thing);
    else player.say(name ? `I have no ${name}` : 'Drop what?');
  });
}

function named<Thing extends SimObject>(name: string, things: Thing[]): Thing | undefined {
  return things.find((thing) => thing.name.toLowerCase() === name);
}
