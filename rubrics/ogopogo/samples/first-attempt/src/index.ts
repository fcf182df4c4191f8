import type { Ask, Game, Lake, Setup, Status } from './types';

export function newGame(setup: Setup = {}): Game {
  let okanagan = ['nothing', 'nothing', 'camera', 'nothing', 'canal', 'nothing', 'searchlight', 'nothing'];
  let skaha = ['canal', 'camera', 'juvenile', 'camera', 'canal', 'nothing', 'juvenile', 'nothing'];
  let vaseux = ['canal', 'nothing', 'juvenile', 'nothing', 'nothing', 'camera', 'nothing', 'camera'];
  let lake = setup.lake ?? 'vaseux';
  let shore = setup.shore ?? 4;
  const inventory = setup.inventory ?? [];
  let lastMove = setup.arrivedBy;
  let scared = setup.startled ?? 0;
  let status: Status = 'ongoing';

  if (setup.placements) {
    okanagan = Array(8).fill('nothing');
    skaha = Array(8).fill('nothing');
    vaseux = Array(8).fill('nothing');
    for (const p of setup.placements) {
      getLake(p.lake)[p.shore] = p.thing;
    }
  }

  function getLake(name: Lake) {
    if (name === 'okanagan') return okanagan;
    if (name === 'skaha') return skaha;
    return vaseux;
  }

  function move(way, here) {
    if ((here === 'juvenile' || here === 'parent') && way === lastMove) {
      console.log('SPLASH! Game over');
      status = 'lost';
    } else if (way === 'right') {
      shore = (shore + 1) % 8;
    } else {
      shore = (shore - 1) % 8;
    }
    lastMove = way;
  }

  function portage(here) {
    if (here !== 'canal') {
      console.log('No canal here');
    } else if (shore === 0) {
      lake = lake === 'vaseux' ? 'skaha' : 'okanagan';
      shore = 4;
    } else {
      lake = lake === 'okanagan' ? 'skaha' : 'vaseux';
      shore = 0;
    }
  }

  function grab(here) {
    if (inventory.length >= 3) {
      console.log('Your canoe is full');
    } else if (here === 'camera' || here === 'searchlight') {
      inventory.push(here);
      getLake(lake)[shore] = 'nothing';
    } else {
      console.log('You cant grab that');
    }
  }

  function shoot(here) {
    if (!inventory.includes('camera')) {
      console.log('You need something to shoot with');
    } else if (here === 'juvenile') {
      inventory.pop();
      getLake(lake)[shore] = 'nothing';
      scared = scared + 1;
      if (scared === 3) {
        okanagan[0] = 'parent';
      }
    } else if (here === 'parent') {
      if (inventory.contains('searchlight')) {
        console.log('YOU WIN!!!');
        status = 'won';
      }
      inventory.pop();
    }
  }

  return {
    command(text: string) {
      if (status !== 'ongoing') return;
      const word = text.trim().toLowerCase();
      const here = getLake(lake)[shore];
      if (word === 'left' || word === 'right') {
        move(word, here);
      } else if (word === 'portage') {
        portage(here);
      } else if (word === 'grab') {
        grab(here);
      } else if (word === 'shoot') {
        shoot(here);
      } else if (word === 'inventory') {
        console.log(inventory);
      } else if (word === 'help') {
        console.log('You can type left, right, portage, grab, shoot, inventory or help');
      } else {
        console.log(`I dont know how to ${word}`);
      }
      console.log(`You see: ${getLake(lake)[shore]}`);
    },
    lake() {
      return lake;
    },
    shore() {
      return shore;
    },
    inventory() {
      return inventory;
    },
    thingAt(lake: Lake, shore: number) {
      return getLake(lake)[shore];
    },
    status() {
      return status;
    },
  };
}

export function play(ask: Ask, setup: Setup = {}): Status {
  const game = newGame(setup);
  console.log('Welcome to Ogopogo');
  while (game.status() === 'ongoing') {
    const line = ask('> ');
    if (line === null) break;
    game.command(line);
  }
  return game.status();
}
