import { OwnableObject, type Person, type World } from './provided/index';
import { Cook } from './quest/cook';
import { Detective } from './quest/detective';
import { addInventoryCommands } from './quest/inventory';
import { Squirrel } from './quest/squirrel';
import { Student } from './student';

/** A squirrel has the player's diploma, and will swap it for a dumpling. */
export function extend(world: World, player: Person): void {
  const squirrel = new Squirrel('Squirrel');
  const diploma = new OwnableObject('diploma');
  world.installThing(squirrel, 'Somdergal Library');
  world.installThing(diploma, 'Somdergal Library');
  squirrel.take(diploma);
  world.installThing(new Cook('Cook', world), 'Dumplings Truck');
  world.installThing(new Detective('Detective Lambda', world.getPlace('Jail')), 'Cabal Hall');

  addInventoryCommands(world);
  world.addCommand('feed', (feeder) => squirrel.beFedBy(feeder, world));
  world.addCommand('graduate', (candidate) => graduate(candidate, diploma, world));
  player.say('A squirrel has my diploma! I must get it back, and graduate at The Recursa.');
}

function graduate(candidate: Person, diploma: OwnableObject, world: World): void {
  if (diploma.owner !== candidate) candidate.say('I need my diploma. Perhaps that squirrel is hungry.');
  else if (candidate.here().name !== 'The Recursa') candidate.say('The ceremony is at The Recursa.');
  else if (candidate instanceof Student && !candidate.isDressed()) candidate.say('Not without a gown.');
  else {
    console.log(`${candidate.name} graduates. You win!`);
    world.endGame();
  }
}
