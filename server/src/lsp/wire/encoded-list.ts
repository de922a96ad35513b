/** Long answers, turned into JSON a little at a time: one `JSON.stringify` of them would hold up a keystroke. */
import type { Steps } from '../../features/steps';
import { Message } from './protocol';

const PART_LENGTH = 1 << 13;

class EncodedList {
  constructor(readonly parts: readonly Buffer[]) {}
}

/**
 * With `childrenOf`, each element gets a last field `children`. To the connection the result passes for the list;
 * only `MESSAGE_ENCODER` can read it.
 */
export function* encodeList<Each, Element extends object>(
  list: readonly Each[],
  convert: (each: Each) => Element,
  childrenOf?: (each: Each) => readonly Each[],
): Steps<Element[]> {
  const parts: Buffer[] = [];
  let text = '';
  function* write(elements: readonly Each[]): Steps {
    text += '[';
    for (let index = 0; index < elements.length; index++) {
      const json = JSON.stringify(convert(elements[index]));
      if (index > 0) text += ',';
      if (childrenOf) {
        text += `${json.slice(0, -1)},"children":`;
        yield* write(childrenOf(elements[index]));
        text += '}';
      } else text += json;
      if (text.length < PART_LENGTH) continue;
      parts.push(Buffer.from(text));
      text = '';
      yield;
    }
    text += ']';
  }
  yield* write(list);
  return new EncodedList([...parts, Buffer.from(text)]) as unknown as Element[];
}

export const MESSAGE_ENCODER = {
  name: 'application/json',
  async encode(message: Message): Promise<Uint8Array> {
    if (!Message.isResponse(message) || !(message.result instanceof EncodedList))
      return Buffer.from(JSON.stringify(message));
    const head = `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":`;
    return Buffer.concat([Buffer.from(head), ...message.result.parts, Buffer.from('}')]);
  },
};
