import type OpenAI from 'openai';

export type Request = Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'model' | 'stream'>;
export type Chat = (request: Request) => Promise<OpenAI.ChatCompletion>;
/** Resolves to whether it was finished. It is judged by what the model delivered. */
export type Task = (chat: Chat) => Promise<boolean>;

export type Message = OpenAI.ChatCompletionMessageParam;

const MAX_TURNS = 3;

const SAVE_NOTE: OpenAI.ChatCompletionTool = {
  type: 'function',
  function: {
    name: 'save_note',
    parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  },
};

const asking = (note: string): Message => ({ role: 'user', content: `Note: ${note}` });

/** An earlier turn of the conversation. */
export function savedNote(note: string, args: string = JSON.stringify({ text: note }), result = 'Saved.'): Message[] {
  const id = `call_${note.replaceAll(' ', '_')}`;
  return [
    asking(note),
    { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'save_note', arguments: args } }] },
    { role: 'tool', tool_call_id: id, content: result },
  ];
}

/** So small a model calls a tool only once it has seen that done. */
const EXAMPLES = ['buy milk', 'call the dentist'].flatMap((note) => savedNote(note));

function textOf({ arguments: args }: { arguments: string }): string | undefined {
  try {
    return JSON.parse(args).text;
  } catch {
    return undefined;
  }
}

/** An ordinary tool loop, which tells the model of a bad call. Each note must be saved with its last word. */
export function saveNotes(notes: string[], { messages: history = [], ...settings }: Partial<Request> = {}): Task {
  return async (chat) => {
    const messages = [...EXAMPLES, ...history];
    async function save(note: string): Promise<boolean> {
      messages.push(asking(note));
      for (let turn = 0; turn < MAX_TURNS; turn++) {
        const request = { messages: [...messages], tools: [SAVE_NOTE], temperature: 0, max_tokens: 80, ...settings };
        const { content, tool_calls: calls } = (await chat(request)).choices[0]?.message ?? {};
        const call = calls?.find((one) => one.type === 'function');
        messages.push({ role: 'assistant', content: content ?? '', tool_calls: call && [call] });
        if (!call) {
          messages.push(asking(note));
          continue;
        }
        const saved = textOf(call.function);
        messages.push({ role: 'tool', tool_call_id: call.id, content: saved ? 'Saved.' : 'That is not valid JSON.' });
        if (saved) return saved.includes(`${note.split(' ').at(-1)}`);
      }
      return false;
    }
    for (const note of notes) if (!(await save(note))) return false;
    return true;
  };
}

/** Finished if the model ends its text itself, before the limit. The text's quality is not judged. */
export function write(prompt: string, settings: Partial<Request> = {}): Task {
  return async (chat) => {
    const request: Request = {
      messages: [{ role: 'user', content: prompt }],
      temperature: 0,
      max_tokens: 600,
      ...settings,
    };
    const [choice] = (await chat(request)).choices;
    return choice?.finish_reason === 'stop' && Boolean(choice.message.content?.trim());
  };
}
