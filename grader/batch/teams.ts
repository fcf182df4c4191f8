import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { quote, quoteAll } from '../intake/entry.ts';
import { isIgnored } from '../intake/ignored.ts';
import type { HandIn } from '../model/classroom.ts';
import type { ClassMember } from './store/graded.ts';

export const REPAIRS_FOLDER = 'repairs';

/** The enrolments that share one piece of work, which is graded once. Most teams are of one. */
export interface Team {
  enrolments: [ClassMember, ...ClassMember[]];
  handIn?: HandIn;
  /** The hand-in is from an earlier download, so its files are in the output folder. */
  isAbsent?: boolean;
  /** It stands for one of the team's earlier attempts. */
  isEarlier?: boolean;
  /** Why the hand-in cannot be graded as it is. */
  problem?: string;
  /** The path of staff's repaired copy. */
  repair?: string;
}

export function findTeams(enrolments: ClassMember[], out: string): { teams: Team[]; notices: string[] } {
  const teams = new Map<object, Team>();
  const byFolder = new Map<string, Team>();
  for (const enrolment of enrolments) {
    const { handIn, problem = handIn?.problem } = enrolment;
    const key = handIn && !enrolment.problem ? handIn : enrolment;
    teams.get(key)?.enrolments.push(enrolment);
    const team = teams.get(key) ?? { enrolments: [enrolment], handIn, problem, isAbsent: enrolment.isAbsent };
    teams.set(key, team);
    byFolder.set(caseless(enrolment.folder), team);
  }

  const repairs = join(out, REPAIRS_FOLDER);
  const notices: string[] = [];
  for (const name of existsSync(repairs) ? readdirSync(repairs).sort() : []) {
    if (isIgnored(name)) continue;
    const team = byFolder.get(caseless(name)) ?? byFolder.get(caseless(parse(name).name));
    if (!team) {
      notices.push(
        `${quote(`${REPAIRS_FOLDER}/${name}`)} was not used. Name it as the student's folder in students/ is named.`,
      );
    } else if (team.repair) {
      const names = quoteAll([parse(team.repair).base, name]);
      notices.push(
        `${names} in ${REPAIRS_FOLDER}/ are for the same work, and the first was used. Keep only one.`,
      );
    } else {
      team.repair = join(repairs, name);
    }
  }
  return { teams: [...teams.values()], notices };
}

function caseless(name: string): string {
  return name.normalize('NFC').toLowerCase();
}
