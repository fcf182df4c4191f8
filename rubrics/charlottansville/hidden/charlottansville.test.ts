import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import * as town from '../../../reference/charlottansville/src/index';
import {
  arrestedOnTick,
  installed,
  printedBy,
  wearing,
} from '../../../starter/charlottansville/test/helpers';
import { anyCrowd, dueForArrest } from '../support/patrol';

const { Dean, Lecturer, OwnableObject, Person, Place, PoliceOfficer, Professor, Student } = town;
const PLEA = ' - We need your help, please send money now.';
const anyStatement = fc.stringMatching(/^[A-Za-z][a-z]{0,5}[.?]?$/);
const hint = (text: string | Record<string, string>) => ({ meta: { hint: text } });

/** An officer in the Yard, from which the only exit leads to the Lane. */
function onDuty(restlessness = 0) {
  const [yard, lane, jail] = ['Yard', 'Lane', 'Lockup'].map((name) => new Place(name));
  yard.addNeighbor('east', lane);
  const officer = installed(new PoliceOfficer('Bolt', jail), yard);
  officer.setRestlessness(restlessness);
  return { yard, lane, jail, officer };
}

function streaker(name, place) {
  return wearing(installed(new Student(name), place), 'nothing');
}

describe('Question 1', { tags: ['hidden', 'warm-up'] }, () => {
  test('sum adds any two numbers', () => {
    expect([town.sum(7, -12), town.sum(0.5, 3)]).toEqual([-5, 3.5]);
  });

  test('sumOfProducts works for other numbers', () => {
    expect([town.sumOfProducts(7, 2, -3, 10), town.sumOfProducts(1, 9, 5, 5)]).toEqual([-16, 34]);
  });

  test('choose gives c only when a is greater than b', hint('Equal is not greater.'), () => {
    expect([town.choose(9, 2, 0, 8), town.choose(2, 2, 1, 8), town.choose(-9, 2, 1, 7)]).toEqual([0, 8, 7]);
  });

  test(
    'square works for other numbers',
    hint({
      javascript: 'In TypeScript, ^ does not raise to a power.',
      python: 'In Python, ^ does not raise to a power.',
    }),
    () => {
      expect([town.square(-7), town.square(1.5)]).toEqual([49, 2.25]);
    },
  );
});

describe('Question 3', { tags: ['hidden', 'professor'] }, () => {
  test('any statement is professed unchanged', () => {
    const professor = installed(new Professor('Quill'), new Place('Yard'));
    fc.assert(
      fc.property(anyStatement, (words) => {
        expect(printedBy(() => professor.profess(words))).toEqual([
          `At Yard: Quill says -- It is intuitively obvious that ${words} - you should be taking notes`,
        ]);
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  test('profess goes through lecture', hint('Call this.lecture, and do not copy its words.'), () => {
    const professor = new Professor('Quill');
    const lecture = vi.spyOn(professor, 'lecture');
    professor.profess('ice is cold');
    expect(lecture).toHaveBeenCalledTimes(1);
  });

  test(
    'a professor still talks normally after professing',
    hint('Add profess, and override nothing.'),
    () => {
      const professor = new Professor('Quill');
      professor.profess('ice is cold');
      expect(printedBy(() => professor.say('Tea?'))).toEqual(['Quill says -- Tea?']);
    },
  );
});

describe('Question 4', { tags: ['hidden', 'dean'] }, () => {
  test(
    'a dean is a professor',
    hint({ javascript: 'Dean extends Professor.', python: 'Write class Dean(Professor).' }),
    () => {
      expect(new Dean('Purse')).toBeInstanceOf(Professor);
    },
  );

  test(
    'whatever an installed dean says ends with one request',
    hint('Let super.say do the printing.'),
    () => {
      const dean = installed(new Dean('Purse'), new Place('Yard'));
      fc.assert(
        fc.property(anyStatement, (words) => {
          expect(printedBy(() => dean.say(words))).toEqual([`At Yard: Purse says -- ${words}${PLEA}`]);
        }),
        { seed: 1, numRuns: 6 },
      );
    },
  );

  test('a dean asks once per line when lecturing or looking', hint('Override say, and nothing else.'), () => {
    const linesOf = (Kind) => {
      const speaker = installed(new Kind('Purse'), new Place('Yard'));
      return printedBy(() => {
        speaker.lecture('Give');
        speaker.look();
      });
    };
    expect(linesOf(Dean)).toEqual(linesOf(Professor).map((line) => line + PLEA));
  });
});

describe('Question 5', { tags: ['hidden', 'student'] }, () => {
  const newStudent = (name = 'Cy') => installed(new Student(name), new Place('Yard'));

  test(
    'undressing twice leaves a student undressed',
    hint({ javascript: 'Set the field. Do not flip it.', python: 'Set the attribute. Do not flip it.' }),
    () => {
      const cy = newStudent();
      cy.getUndressed();
      cy.getUndressed();
      expect(cy.isDressed()).toBe(false);
    },
  );

  test(
    'undressing twice gets a different remark',
    hint({
      javascript: 'Look at the field before you change it.',
      python: 'Look at the attribute before you change it.',
    }),
    () => {
      const cy = newStudent();
      const first = printedBy(() => cy.getUndressed());
      const second = printedBy(() => cy.getUndressed());
      for (const remark of [first, second]) expect(remark.join('\n')).toContain('At Yard: Cy says -- ');
      expect(second, 'the first remark, which is not to be made again').not.toEqual(
        expect.arrayContaining(first),
      );
    },
  );

  test(
    'each student has their own clothes',
    hint({
      javascript: 'Use a field, not a static or a shared variable.',
      python: 'Set an attribute of self, not one of the class or a global.',
    }),
    () => {
      const [cy, di] = [newStudent(), newStudent('Di')];
      cy.getUndressed();
      const all = [cy, di, newStudent('Ed')];
      expect(all.map((student) => student.isDressed())).toEqual([false, true, true]);
    },
  );

  test('after any changes of clothes, the last one counts', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom('getDressed', 'getUndressed'), { maxLength: 5 }), (calls) => {
        const cy = newStudent();
        for (const call of calls) cy[call]();
        expect(cy.isDressed()).toBe(calls.at(-1) !== 'getUndressed');
      }),
      {
        seed: 1,
        numRuns: 9,
        examples: [
          [['getDressed']],
          [['getUndressed', 'getUndressed']],
          [['getUndressed', 'getDressed', 'getUndressed']],
        ],
      },
    );
  });
});

describe('Question 6', { tags: ['hidden', 'arrest'] }, () => {
  test('each officer uses the jail that they were given', hint('Use this.jail. Do not make a Place.'), () => {
    const { officer, yard, jail } = onDuty();
    installed(new PoliceOfficer('Latch', new Place('Tower')), yard);
    const cy = installed(new Person('Cy'), yard);
    officer.arrest(cy);
    expect(cy.location).toBe(jail);
  });

  test('the suspect is moved once, with move', hint('Call suspect.move, not install.'), () => {
    const { officer, yard } = onDuty();
    const cy = installed(new Person('Cy'), yard);
    const moves = printedBy(() => officer.arrest(cy)).filter((line) => line.startsWith('Cy moves from'));
    expect(moves).toEqual(['Cy moves from Yard to Lockup']);
  });

  test('a dressed student can be arrested, and nobody else moves', () => {
    const { officer, yard } = onDuty();
    const cy = wearing(installed(new Student('Cy'), yard), 'clothes');
    const di = installed(new Person('Di'), yard);
    officer.arrest(cy);
    expect([cy, di, officer].map((person) => person.location?.name)).toEqual(['Lockup', 'Yard', 'Yard']);
  });

  test('a second arrest of the same suspect is refused', hint('Check the place first, then stop.'), () => {
    const { officer, yard } = onDuty();
    const cy = installed(new Person('Cy'), yard);
    const first = printedBy(() => officer.arrest(cy));
    const second = printedBy(() => officer.arrest(cy));
    expect(second.join('\n')).toContain('At Yard: Bolt says -- ');
    expect(second.join('\n')).not.toContain('Cy moves from');
    expect(first).not.toEqual(expect.arrayContaining(second));
  });

  test(
    'a suspect who is not installed is not here',
    hint({
      javascript: 'here() throws, where location gives null.',
      python: 'here() raises an exception, where location gives None.',
    }),
    () => {
      const { officer } = onDuty();
      const cy = new Person('Cy');
      expect(printedBy(() => officer.arrest(cy)).join('\n')).toContain('At Yard: Bolt says --');
      expect(cy.location).toBe(null);
    },
  );
});

describe('Question 7', { tags: ['hidden', 'patrol'] }, () => {
  test('one tick arrests every streaker', hint('Do not stop at the first streaker.'), () => {
    const { officer, yard, jail } = onDuty();
    for (const name of ['Cy', 'Di', 'Ed']) streaker(name, yard);
    expect(arrestedOnTick(officer, jail)).toEqual(['Cy', 'Di', 'Ed']);
  });

  test(
    'an officer who makes an arrest stays put',
    hint('Call super.tick only if nobody was arrested.'),
    () => {
      const { officer, yard, jail } = onDuty(1);
      streaker('Cy', yard);
      wearing(installed(new Student('Di'), yard), 'clothes');
      arrestedOnTick(officer, jail);
      expect(officer.location?.name).toBe('Yard');
    },
  );

  test('an officer with no restlessness stays put', hint('Let super.tick decide whether to move.'), () => {
    const { officer } = onDuty(0);
    officer.tick();
    expect(officer.location?.name).toBe('Yard');
  });

  test('an officer among innocents takes one step', hint('Call super.tick once, after the loop.'), () => {
    const { officer, yard, lane, jail } = onDuty(1);
    lane.addNeighbor('east', new Place('Field'));
    for (const name of ['Cy', 'Di']) wearing(installed(new Student(name), yard), 'clothes');
    expect(arrestedOnTick(officer, jail)).toEqual([]);
    expect(officer.location?.name).toBe('Lane');
  });

  test('walking in on a streaker leads to an arrest one tick later', hint('Look before you move.'), () => {
    const { officer, lane, jail } = onDuty(1);
    streaker('Cy', lane);
    expect([arrestedOnTick(officer, jail), arrestedOnTick(officer, jail)]).toEqual([[], ['Cy']]);
  });

  test(
    'subclasses of Student are arrested too',
    hint({ javascript: 'Use instanceof Student.', python: 'Use isinstance(thing, Student).' }),
    () => {
      class Freshman extends Student {}
      const { officer, yard, jail } = onDuty();
      wearing(installed(new Freshman('Cy'), yard), 'nothing');
      expect(arrestedOnTick(officer, jail)).toEqual(['Cy']);
    },
  );

  test('in any crowd, just the streakers are arrested', hint('Only a Student has isDressed.'), () => {
    fc.assert(
      fc.property(anyCrowd, (crowd) => {
        const { officer, yard, lane, jail } = onDuty();
        crowd.forEach((kind, index) => {
          const name = `${kind} ${index}`;
          if (kind === 'lecturer') installed(new Lecturer(name), yard);
          else if (kind === 'sandwich') installed(new OwnableObject(name), yard);
          else if (kind === 'dressed student') wearing(installed(new Student(name), yard), 'clothes');
          else streaker(name, kind === 'streaker' ? yard : lane);
        });
        expect(arrestedOnTick(officer, jail)).toEqual(dueForArrest(crowd));
      }),
      { seed: 1, numRuns: 8, examples: [[['sandwich', 'lecturer', 'streaker', 'streaker next door']]] },
    );
  });
});
