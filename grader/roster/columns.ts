// What the headings of a roster mean. Each is written as its `columnKey`.
export type RosterSource =
  'plain' | 'canvas' | 'moodle' | 'blackboard' | 'brightspace' | 'gradescope' | 'github';

/** Each list holds column numbers, the most trusted first. */
export interface Columns {
  source: RosterSource;
  ids: number[];
  names: number[];
  firstNames: number[];
  lastNames: number[];
  groups: number[];
  roles: number[];
}

const IDS =
  words(`id studentid sid studentnumber studentno idnumber userid identifier orgdefinedid matriculationnumber
  matrikelnummer username login loginid netid sisuserid sisloginid integrationid githubusername github
  email emailaddress studentemail mail emailadresse`);
const NAMES = words(
  'name fullname studentname student displayname vollständigername nomcomplet nombrecompleto',
);
const FIRST_NAMES = words('firstname first givenname givennames forename vorname prénom');
const LAST_NAMES = words('lastname last surname familyname nachname nom');
const GROUPS = words(
  'group team groupname teamname groupid teamid groupnumber teamnumber pair gruppe groupe grupo',
);

/** The column that holds what the service's own download calls a student. */
const OWN_ID: Partial<Record<RosterSource, string>> = {
  moodle: 'identifier',
  blackboard: 'username',
  brightspace: 'orgdefinedid',
  github: 'githubusername',
};

export function isRosterHeader(keys: string[]): boolean {
  return (
    keys.some((key) => IDS.includes(key)) || (keys.includes('student') && keys.filter(Boolean).length > 1)
  );
}

export function columnsOf(keys: string[]): Columns {
  const find = (wanted: string[]) =>
    [...new Set(wanted.map((key) => keys.indexOf(key)))].filter((at) => at >= 0);
  const source = sourceOf(keys);
  const own = OWN_ID[source];
  const ids = find(own ? [own, ...IDS] : IDS);
  return {
    source,
    ids: ids.length > 0 ? ids : find(['student']),
    names: find(NAMES),
    firstNames: find(FIRST_NAMES),
    lastNames: find(LAST_NAMES),
    groups: find(GROUPS),
    roles: find(['role']),
  };
}

function sourceOf(keys: string[]): RosterSource {
  const has = (...wanted: string[]) => wanted.every((key) => keys.includes(key));
  if (has('id', 'sisloginid') || has('id', 'sisuserid') || has('student', 'id', 'section')) return 'canvas';
  if (has('lastname', 'firstname', 'id', 'section') && keys[0] === 'lastname') return 'canvas';
  if (has('identifier', 'githubusername')) return 'github';
  if (has('identifier', 'grade')) return 'moodle';
  if (has('orgdefinedid') || has('endoflineindicator')) return 'brightspace';
  if (has('username') && keys.some((key) => /^lastaccess$|^availability$|totalpts/.test(key)))
    return 'blackboard';
  if (has('idnumber', 'emailaddress')) return 'moodle';
  return has('sid', 'email') ? 'gradescope' : 'plain';
}

function words(text: string): string[] {
  return text.split(/\s+/);
}
