import { expect, test } from 'vitest';
import { fromBuffer } from 'yauzl';
import { moodleFeedback } from '../../../grader/lms/moodle/feedback.ts';

const student = (id, name, ...aliases) => ({ id, name, aliases });

async function zipOf(enrolments) {
  const { zip: bytes } = await moodleFeedback(
    { handIns: enrolments.flatMap(({ handIn }) => handIn ?? []) },
    enrolments.map((enrolment) => ({ partners: [], ...enrolment })),
    (readers) => Buffer.from(`For ${readers.map(({ student }) => student.id).join(' and ')}`),
  );
  const { files, pages } = await new Promise((resolve) => {
    const files = {};
    fromBuffer(bytes, { lazyEntries: true }, (_, zip) => {
      const pages = {};
      zip.on('end', () => resolve({ files, pages }));
      zip.on('entry', (entry) =>
        zip.openReadStream(entry, async (_, stream) => {
          (entry.fileName.endsWith('.html') ? pages : files)[entry.fileName] = (await stream.toArray()).join(
            '',
          );
          zip.readEntry();
        }),
      );
      zip.readEntry();
    });
  });
  for (const [name, text] of Object.entries(files))
    expect(pages[name.replace(/md$/, 'html')]).toContain(`<p>${text}</p>`);
  return files;
}

test('files each report under a name whose second field is the participant id', async () => {
  const enrolments = [student('7731', 'Zoë Quill'), student('7732', '../Bo_Fenn')].map((each) => ({
    student: { ...each, name: `${each.name}, as on the roster` },
    handIn: { students: [each] },
  }));
  expect(await zipOf(enrolments)).toEqual({
    'Zoë Quill_7731_assignsubmission_file/feedback.md': 'For 7731',
    'Bo Fenn_7732_assignsubmission_file/feedback.md': 'For 7732',
  });
});

test('never takes a student number or a username for a participant id', async () => {
  const own = { students: [student('7740', 'Di Marsh')] };
  const files = await zipOf([
    { student: student('7740', 'Di Marsh', 'Participant 7740'), handIn: own },
    { student: student('900123', 'Ed Lake', 'partner2'), handIn: own, partners: own.students },
    { student: student('mq', 'Mara Quill', 'Participant 7731') },
    { student: student('900124', 'Absent') },
  ]);
  expect(files).toEqual({
    'Di Marsh_7740_assignsubmission_file/feedback.md': 'For 7740',
    'Mara Quill_7731_assignsubmission_file/feedback.md': 'For mq',
  });
});

const participant = (id, name) => student(id, name, `Participant ${id}`);

test.each([
  ['a group', { team: 'Team 3', students: [student('7', 'Team 3')] }, 'Team 3'],
  ['a person', { students: [student('7', 'Red')] }, 'Red'],
])("a group named like %s gets one folder, under its id and no member's", async (_, handIn, name) => {
  const files = await zipOf([
    { student: participant('7', 'Ada Fenn'), handIn },
    { student: participant('8', 'Bo Reed'), handIn },
    { student: participant('9', 'Cy Moss') },
    { student: participant('10', 'Di Marsh'), handIn: { team: 'Default group', students: [] } },
  ]);
  expect(files).toEqual({ [`${name}_7_assignsubmission_file/feedback.md`]: 'For 7 and 8' });
});

test('a participant id is not used while the download may be of groups that the roster lacks', async () => {
  const files = await zipOf([
    { student: student('Red_7', 'Red'), handIn: { students: [student('7', 'Red')] } },
    { student: participant('7', 'Ada Fenn') },
  ]);
  expect(files).toEqual({ 'Red_7_assignsubmission_file/feedback.md': 'For Red_7' });
});

test("an older release's copy for each member keeps its participant id", async () => {
  const members = [participant('7', 'Ada Fenn'), participant('8', 'Bo Reed')];
  const handIn = { students: members.map(({ id, name }) => student(id, `Team 3-${name}`)) };
  expect(await zipOf(members.map((each) => ({ student: each, handIn })))).toEqual({
    'Team 3-Ada Fenn_7_assignsubmission_file/feedback.md': 'For 7',
    'Team 3-Bo Reed_8_assignsubmission_file/feedback.md': 'For 8',
  });
});
