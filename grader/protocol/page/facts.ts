// What a page holds besides its tree. Nothing announces a change to these, so they are compared.
import type { DomNode, DomStorage } from './dom.ts';

export interface Fact {
  /** Plain data. */
  read(): unknown;
  write(value: never): void;
}

export type Assign = (control: DomNode, key: 'value' | 'checked' | 'indeterminate', value: unknown) => void;

/** What has been typed, ticked or chosen. Undefined for an element that is no form control. */
export function controlFact(control: DomNode, assign: Assign): Fact | undefined {
  const { localName: name } = control;
  if (name !== 'input' && name !== 'textarea' && name !== 'select') return undefined;
  const complaint = (): string => (control.validity.customError ? control.validationMessage : '');
  const chosen = (): number[] =>
    control.multiple
      ? Array.from(control.options).flatMap(({ selected }, index) => (selected ? index : []))
      : [control.selectedIndex];
  if (name === 'select') {
    return {
      read: () => [complaint(), chosen()],
      write([message, indexes]: [string, number[]]) {
        control.setCustomValidity(message);
        if (!control.multiple) control.selectedIndex = indexes[0] ?? -1;
        else
          for (const [index, one] of Array.from(control.options).entries())
            one.selected = indexes.includes(index);
      },
    };
  }
  const keys = name === 'input' ? (['checked', 'indeterminate', 'value'] as const) : (['value'] as const);
  return {
    read: () => [complaint(), ...keys.map((key) => control[key])],
    write([message, ...values]: [string, ...unknown[]]) {
      control.setCustomValidity(message);
      for (const [index, key] of keys.entries())
        if (control[key] !== values[index]) assign(control, key, values[index]);
    },
  };
}

export function storageFact(storage: DomStorage): Fact {
  return {
    read: () =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index)).map((key) => [
        key,
        storage.getItem(key),
      ]),
    write(items: [string, string][]) {
      storage.clear();
      for (const [key, value] of items) storage.setItem(key, value);
    },
  };
}
