const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const ARRAY_CHANGERS = words('push pop shift unshift splice sort reverse fill copyWithin');

/** Methods that leave the array alone and give a changed copy of it. */
export const ARRAY_COPIERS = words('filter map concat slice flat flatMap with toSpliced toSorted toReversed');

export const ARRAY_READERS = words(
  'at includes indexOf lastIndexOf join keys values entries find findIndex findLast findLastIndex ' +
    'some every forEach reduce reduceRight',
);

export const TAKES_CALLBACK = words(
  'filter map flatMap find findIndex findLast findLastIndex some every forEach reduce reduceRight ' +
    'sort toSorted from replace replaceAll',
);

export const CHANGING_METHODS: ReadonlySet<string> = new Set([
  ...ARRAY_CHANGERS,
  ...words('set add delete clear'),
]);

export const HARMLESS_METHODS: ReadonlySet<string> = new Set([
  ...ARRAY_COPIERS,
  ...ARRAY_READERS,
  ...words('get has test match split trim toLowerCase toUpperCase startsWith endsWith charAt substring'),
  ...words('repeat replace replaceAll padStart padEnd toString toFixed'),
]);

export const HARMLESS_GLOBALS = words(
  'Array Boolean Date Map Math Number RegExp Set String parseInt parseFloat',
);
