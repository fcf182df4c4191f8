// Every form is a question in a dialog.
import { mask } from './names.ts';
import { Button, Dialog } from './parts.tsx';
import { update } from './state.ts';

interface Field {
  name: string;
  label: string;
  hint?: string;
  value?: string | number;
  type?: 'number' | 'long';
  choices?: { id: string; title: string }[];
  isOptional?: boolean;
}

type Answers = Record<string, string | undefined>;

export interface Question {
  title: string;
  quote?: string;
  fields: Field[];
  action?: string;
  /** The words on a button that answers `{ remove: 'yes' }`. */
  removal?: string;
  answer(answers?: Answers): void;
}

/** Resolves to nothing if the marker cancels. A field that was left empty is absent. */
export function ask(question: Omit<Question, 'answer'>): Promise<Answers | undefined> {
  return new Promise((resolve) => {
    const answer = (answers?: Answers) => {
      update({ question: undefined });
      resolve(answers);
    };
    update({ question: { ...question, answer } });
  });
}

export function QuestionDialog({ question }: { question: Question }) {
  const { title, quote, fields, action = 'Save', removal, answer } = question;
  const submit = (form: HTMLFormElement) => {
    const controls = [...form.querySelectorAll<HTMLInputElement>('[name]')];
    for (const control of controls) control.value = control.value.trim();
    if (form.reportValidity())
      answer(Object.fromEntries(controls.map(({ name, value }) => [name, value || undefined])));
  };
  return (
    <Dialog title={title} onClose={() => answer()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event.currentTarget);
        }}
      >
        {quote && <pre class="quote">{mask(quote)}</pre>}
        {fields.map((field) => (
          <div class="field" key={field.name}>
            <label for={`field-${field.name}`}>{field.label}</label>
            <Control field={field} />
            {field.hint && <small id={`hint-${field.name}`}>{field.hint}</small>}
          </div>
        ))}
        <footer class="row">
          {removal && (
            <Button look="quiet" onClick={() => answer({ remove: 'yes' })}>
              {removal}
            </Button>
          )}
          <span class="grow" />
          <Button onClick={answer}>Cancel</Button>
          <button type="submit" class="primary">
            {action}
            <span class="key" aria-hidden="true">
              Ctrl ↵
            </span>
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

function Control({ field: { name, hint, value = '', type, choices, isOptional } }: { field: Field }) {
  const shared = { name, id: `field-${name}`, 'aria-describedby': hint && `hint-${name}` };
  if (choices) {
    return (
      <select {...shared}>
        {choices.map(({ id, title }) => (
          <option key={id} value={id} selected={id === value}>
            {title}
          </option>
        ))}
      </select>
    );
  }
  const typed = { ...shared, required: !isOptional, defaultValue: String(value) };
  if (type === 'long') return <textarea {...typed} rows={4} />;
  return type === 'number' ? (
    <input {...typed} type="number" step="any" />
  ) : (
    <input {...typed} autocomplete="off" />
  );
}
