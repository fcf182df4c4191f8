// The `Status` cell of Moodle's grading worksheet: remarks with " - " between them.
const DRAFT = 'Draft (not submitted)';
const EXTENSION = /Extension granted until:? *(.+?)(?: -|$)/im;
/** Of the states that open the cell, only a draft's has brackets, as in `Entwurf (nicht abgegeben)`. */
const TRANSLATED_DRAFT = /^[^-:]+\(/;
/** Only the remark on an extension has a date, after a colon. */
const TRANSLATED_EXTENSION = /: *([^:]*\b\d{4}\b.*?)(?: -|$)/m;

export function readStatus(status: string): { isDraft: boolean; extension: string | undefined } {
  return {
    isDraft: status.toLowerCase().startsWith(DRAFT.toLowerCase()),
    extension: EXTENSION.exec(status)?.[1],
  };
}

/** Keeps only what `readStatus` reads. */
export function statusInEnglish(status: string): string {
  const extension = TRANSLATED_EXTENSION.exec(status)?.[1];
  return [TRANSLATED_DRAFT.test(status) && DRAFT, extension && `Extension granted until: ${extension}`]
    .filter(Boolean)
    .join(' - ');
}
