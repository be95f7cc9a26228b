import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

type Schema = {
  type?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
};

/** Undefined while nothing has been given. */
export type Given = { value: unknown } | { problem: string } | undefined;

interface Props {
  label: string;
  onGiven(given: Given): void;
}

/** Nothing is chosen at first, so that Enter cannot approve by accident. */
export function Choice<Value>({
  label,
  options,
  onChoose,
}: {
  label: string;
  options: [string, Value][];
  onChoose(value: Value): void;
}): VNode {
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      {options.map(([text, value]) => (
        <label key={text}>
          <input type="radio" name={label} onChange={() => onChoose(value)} /> {text}
        </label>
      ))}
    </fieldset>
  );
}

function parsed(text: string): Given {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { problem: `That is not valid JSON: ${(error as Error).message}` };
  }
}

export function TextField({ label, isJson, onGiven }: Props & { isJson: boolean }): VNode {
  const give = (text: string): void => onGiven(text === '' ? undefined : isJson ? parsed(text) : { value: text });
  return (
    <label>
      {label}
      <textarea class="field" rows={2} spellcheck={!isJson} onInput={(event) => give(event.currentTarget.value)} />
    </label>
  );
}

function ObjectField({ label, schema, onGiven }: Props & { schema: Schema }): VNode {
  const [fields, setFields] = useState<Record<string, Given>>({});
  const give = (name: string, given: Given): void => {
    const next = { ...fields, [name]: given };
    setFields(next);
    const filled = Object.entries(next).flatMap(([key, one]) => (one && 'value' in one ? [[key, one.value]] : []));
    const isWhole = (schema.required ?? []).every((key) => next[key]);
    const wrong = Object.values(next).find((one) => one && 'problem' in one);
    onGiven(wrong ?? (isWhole ? { value: Object.fromEntries(filled) } : undefined));
  };
  return (
    <>
      {Object.entries(schema.properties ?? {}).map(([name, inner]) => (
        <AnswerField
          key={name}
          label={`${label}.${name}${schema.required?.includes(name) ? '' : ' (optional)'}`}
          schema={inner}
          onGiven={(given) => give(name, given)}
        />
      ))}
    </>
  );
}

/** To a program that waits for a boolean any text is a yes, so the kind of answer is asked for. */
function AnyField({ label, onGiven }: Props): VNode {
  const [kind, setKind] = useState<boolean | 'text' | 'JSON'>();
  const options: [string, NonNullable<typeof kind>][] = [
    ['Yes (true)', true],
    ['No (false)', false],
    ['Text', 'text'],
    ['JSON', 'JSON'],
  ];
  const choose = (chosen: typeof kind): void => {
    setKind(chosen);
    onGiven(typeof chosen === 'boolean' ? { value: chosen } : undefined);
  };
  return (
    <>
      <Choice label={label} options={options} onChoose={choose} />
      {typeof kind === 'string' && (
        <TextField key={kind} label={`The ${kind}`} isJson={kind === 'JSON'} onGiven={onGiven} />
      )}
    </>
  );
}

/** A form for a wait's answer, from its JSON Schema if it has one. */
export function AnswerField({ label: name, schema, onGiven }: Props & { schema?: Schema }): VNode {
  const label = schema?.description ? `${name}: ${schema.description}` : name;
  const choose = (value: unknown): void => onGiven({ value });
  if (!schema) return <AnyField label={label} onGiven={onGiven} />;
  if (schema.enum)
    return <Choice label={label} options={schema.enum.map((one) => [String(one), one])} onChoose={choose} />;
  if (schema.type === 'boolean')
    return (
      <Choice
        label={label}
        options={[
          ['Yes', true],
          ['No', false],
        ]}
        onChoose={choose}
      />
    );
  if (schema.type === 'string') return <TextField label={label} isJson={false} onGiven={onGiven} />;
  if (schema.type === 'object' && schema.properties)
    return <ObjectField label={name} schema={schema} onGiven={onGiven} />;
  if (schema.type === 'number' || schema.type === 'integer') {
    const give = (value: number): void => onGiven(Number.isNaN(value) ? undefined : { value });
    return (
      <label>
        {label}
        <input class="field" type="number" step="any" onInput={(event) => give(event.currentTarget.valueAsNumber)} />
      </label>
    );
  }
  return (
    <>
      <TextField label={`${label}, as JSON that fits the schema below`} isJson onGiven={onGiven} />
      <pre>{JSON.stringify(schema, null, 2)}</pre>
    </>
  );
}
