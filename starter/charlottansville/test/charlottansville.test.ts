import { describe, expect, test } from 'vitest';
import {
  choose,
  Dean,
  extend,
  Lecturer,
  Person,
  Place,
  PoliceOfficer,
  Professor,
  Student,
  setupCville,
  square,
  sum,
  sumOfProducts,
} from '../src/index';
import { arrestedOnTick, installed, printedBy, randomFrom, wearing } from './helpers';

const hint = (text: string | Record<string, string>) => ({ meta: { hint: text } });

/** An officer on The Green, from which the only exit leads to The Recursa. */
function onDuty() {
  const [green, recursa, jail] = ['The Green', 'The Recursa', 'Jail'].map((name) => new Place(name));
  green.addNeighbor('north', recursa);
  return { green, recursa, jail, officer: installed(new PoliceOfficer('Krumpke', jail), green) };
}

describe('Question 1', { tags: ['warm-up'] }, () => {
  test('sum(1, 1) is 2, and sumOfProducts(2, 3, 4, 5) is 26', () => {
    expect(sum(1, 1)).toBe(2);
    expect(sumOfProducts(2, 3, 4, 5)).toBe(26);
  });

  test('choose(3, 4, 5, 6) is 6, and square(4) is 16', () => {
    expect(choose(3, 4, 5, 6)).toBe(6);
    expect(square(4)).toBe(16);
  });
});

describe('Question 3', { tags: ['professor'] }, () => {
  test('a professor finds things intuitively obvious', () => {
    expect(printedBy(() => new Professor('Evan Davis').profess('types help'))).toEqual([
      'Evan Davis says -- It is intuitively obvious that types help - you should be taking notes',
    ]);
  });

  test(
    'a professor is a lecturer, and lectures like one',
    hint({ javascript: 'Professor extends Lecturer.', python: 'Write class Professor(Lecturer).' }),
    () => {
      const evan = new Professor('Evan Davis');
      expect(evan).toBeInstanceOf(Lecturer);
      expect(printedBy(() => evan.lecture('Types help'))).toEqual([
        'Evan Davis says -- Types help - you should be taking notes',
      ]);
    },
  );
});

describe('Question 4', { tags: ['dean'] }, () => {
  test('a dean asks for money after saying hello', () => {
    expect(printedBy(() => new Dean('Deany Duck').say('Hello'))).toEqual([
      'Deany Duck says -- Hello - We need your help, please send money now.',
    ]);
  });

  test('a dean professes like a professor, and then asks for money', () => {
    const [asProfessor] = printedBy(() => new Professor('Deany Duck').profess('art matters'));
    expect(printedBy(() => new Dean('Deany Duck').profess('art matters'))).toEqual([
      `${asProfessor} - We need your help, please send money now.`,
    ]);
  });
});

describe('Question 5', { tags: ['student'] }, () => {
  const newStudent = () => installed(new Student('Alyssa'), new Place('The Green'));

  test('a new student is dressed', () => {
    expect(newStudent().isDressed()).toBe(true);
  });

  test('getUndressed undresses a student, who says something', () => {
    const alyssa = newStudent();
    expect(printedBy(() => alyssa.getUndressed()).join('\n')).toContain('At The Green: Alyssa says --');
    expect(alyssa.isDressed()).toBe(false);
  });

  test('getDressed dresses a student again, who feels much better', () => {
    const alyssa = newStudent();
    alyssa.getUndressed();
    expect(printedBy(() => alyssa.getDressed())).toEqual([
      'At The Green: Alyssa says -- I feel much better now.',
    ]);
    expect(alyssa.isDressed()).toBe(true);
  });
});

describe('Question 6', { tags: ['arrest'] }, () => {
  test('a suspect in the same place goes to jail', () => {
    const { officer, green } = onDuty();
    const alyssa = installed(new Person('Alyssa'), green);
    officer.arrest(alyssa);
    expect(alyssa.location?.name).toBe('Jail');
  });

  test('the officer speaks before the suspect moves', hint('Call say first, and move last.'), () => {
    const { officer, green } = onDuty();
    const alyssa = installed(new Person('Alyssa'), green);
    const [first = ''] = printedBy(() => officer.arrest(alyssa));
    expect(first).toContain('At The Green: Krumpke says --');
  });

  test('a suspect who is elsewhere stays there, and the officer says so', () => {
    const { officer, recursa } = onDuty();
    const ben = installed(new Person('Ben'), recursa);
    expect(printedBy(() => officer.arrest(ben)).join('\n')).toContain('At The Green: Krumpke says --');
    expect(ben.location?.name).toBe('The Recursa');
  });
});

describe('Question 7', { tags: ['patrol'] }, () => {
  test('an undressed student is arrested, and a dressed one is not', () => {
    const { officer, green, jail } = onDuty();
    wearing(installed(new Student('Alyssa'), green), 'nothing');
    wearing(installed(new Student('Ben'), green), 'clothes');
    officer.setRestlessness(0);
    expect(arrestedOnTick(officer, jail)).toEqual(['Alyssa']);
  });

  test('with nobody to arrest, a restless officer wanders off', hint('Call super.tick().'), () => {
    const { officer } = onDuty();
    officer.setRestlessness(1);
    officer.tick();
    expect(officer.location?.name).toBe('The Recursa');
  });
});

describe('Question 8', { tags: ['extension-runs'] }, () => {
  test('extend adds something, and the game then runs without an error', () => {
    const world = setupCville(randomFrom(1));
    const player = new Student('Alyssa P. Hacker');
    world.installThing(player, 'The Green');
    world.installThing(new Student('Ben Bitdiddle'), 'Cdrs Hill');
    const officer = new PoliceOfficer('Officer Krumpke', world.getPlace('Jail'));
    world.installThing(officer, 'Bart Statue');
    // Question 7 has its own tests.
    officer.tick = () => {};

    const size = () => world.getThings().length + world.getPlaces().length + world.getCommands().length;
    const before = size();
    extend(world, player);
    expect(size(), 'the number of things, places and commands').toBeGreaterThan(before);

    const walk = ['west', 'west', 'south', 'north', 'east', 'east', 'north', 'south', 'south', 'north'];
    const lines = [...world.getCommands(), ...walk.map((direction) => `go ${direction}`)];
    world.playInteractively(player, () => lines.shift() ?? null);
  });
});
