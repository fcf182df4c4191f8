// What an LMS tells the layers below it about its files, so that they need not know which LMS it is.

/** What sort of ids a download has. It is plain data. */
export interface IdRules {
  /** People named the folders, so one student may have several ids, and all may share a prefix. */
  areFolderNames?: boolean;
  /** The LMS's own numbers are on few rosters, so an equal id there may be chance. */
  areInternal?: boolean;
  /** Students and groups are numbered apart, so only its name tells whose a number is. */
  areSharedWithGroups?: boolean;
  /** What every student is called in blind marking, in lower case, and how staff can learn who is who. */
  blind?: { name: string; advice: string };
}

/** What the status cell of a roster says. */
export interface HandInStatus {
  /** For staff. */
  flag?: string;
  /** The new due time, as it is written. */
  extension?: string;
}

/** How one service's export differs from a class list that somebody typed. */
export interface RosterFormat {
  /** The service's name in lower case, or `plain`. */
  source: string;
  /** The `columnKey` of the column to trust first for a student's id. */
  idColumn?: string;
  /** Its ids are those in the same service's downloads. */
  hasDownloadIds?: boolean;
  /** Rows with no id may stand between the header and the students. */
  hasSubheadings?: boolean;
  /** Matches the `columnKey` of the name of a student whom the service made up. */
  testStudent?: RegExp;
  /** Where the name is blank, the second id is a better name than the first. */
  isNamedByAlias?: boolean;
  /** The service recorded its times and extensions, so those that staff entered win over them. */
  hasRecordedTimes?: boolean;
  readStatus?(cell: string): HandInStatus;
}
