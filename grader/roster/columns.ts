// What the headings of a roster mean. Each is written as its `columnKey`.

/** Each list holds column numbers, the most trusted first. */
export interface RosterColumns {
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

export function isRosterHeader(keys: string[]): boolean {
  return (
    keys.some((key) => IDS.includes(key)) || (keys.includes('student') && keys.filter(Boolean).length > 1)
  );
}

export function rosterColumns(keys: string[], idColumn?: string): RosterColumns {
  const find = (wanted: string[]) =>
    [...new Set(wanted.map((key) => keys.indexOf(key)))].filter((at) => at >= 0);
  const ids = find(idColumn ? [idColumn, ...IDS] : IDS);
  return {
    ids: ids.length > 0 ? ids : find(['student']),
    names: find(NAMES),
    firstNames: find(FIRST_NAMES),
    lastNames: find(LAST_NAMES),
    groups: find(GROUPS),
    roles: find(['role']),
  };
}

function words(text: string): string[] {
  return text.split(/\s+/);
}
