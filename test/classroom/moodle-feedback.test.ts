import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromBuffer } from 'yauzl';
import { moodleFeedback } from '../../grader/classroom/export/moodle.ts';
import { makeFolder } from '../support/assignment.ts';

const student = (id, name, ...aliases) => ({ id, name, aliases });

async function zipOf(seats) {
  const folder = makeFolder(
    Object.fromEntries(seats.map(({ student }) => [`${student.id}.md`, `For ${student.id}`])),
  );
  const reports = seats.map((seat) => ({
    seat: { partners: [], ...seat },
    path: join(folder, `${seat.student.id}.md`),
  }));
  const { zip: bytes } = await moodleFeedback(
    { handIns: seats.flatMap(({ handIn }) => handIn ?? []) },
    reports,
  );
  return new Promise((resolve) => {
    const files = {};
    fromBuffer(bytes, { lazyEntries: true }, (_, zip) => {
      zip.on('end', () => resolve(files));
      zip.on('entry', (entry) =>
        zip.openReadStream(entry, async (_, stream) => {
          files[entry.fileName] = (await stream.toArray()).join('');
          zip.readEntry();
        }),
      );
      zip.readEntry();
    });
  });
}

test('files each report under a name whose second field is the participant id', async () => {
  const seats = [student('7731', 'Zoë Quill'), student('7732', '../Bo_Fenn')].map((each) => ({
    student: { ...each, name: 'From the roster' },
    handIn: { students: [each] },
  }));
  expect(await zipOf(seats)).toEqual({
    'Zoë Quill_7731_assignsubmission_file/feedback.md': 'For 7731',
    'Bo Fenn_7732_assignsubmission_file/feedback.md': 'For 7732',
  });
});

test('never takes a group id, a student number or a username for a participant id', async () => {
  const group = { team: 'Team 3', students: [student('52', 'Team 3')] };
  const own = { students: [student('7740', 'Di Marsh')] };
  const files = await zipOf([
    { student: student('mq', 'Mara Quill', 'Participant 7731'), handIn: group },
    { student: student('52', 'Team 3'), handIn: group },
    { student: student('7740', 'Di Marsh'), handIn: own },
    { student: student('900123', 'Partner of Di', 'partner2'), handIn: own, partners: own.students },
    { student: student('900124', 'Absent') },
  ]);
  expect(files).toEqual({
    'Mara Quill_7731_assignsubmission_file/feedback.md': 'For mq',
    'Di Marsh_7740_assignsubmission_file/feedback.md': 'For 7740',
  });
});
