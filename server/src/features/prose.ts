/** Text for people, with its structure kept apart from its content: nothing in a `text` is ever markup. */
export type Paragraph =
  | { readonly kind: 'code' | 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly title: string; readonly entries: readonly ListEntry[] };

export interface ListEntry {
  readonly term: string;
  readonly text: string;
}

export const code = (text: string): Paragraph => ({ kind: 'code', text });

export const sentence = (text: string): Paragraph => ({ kind: 'text', text });
