import { commentCompletionsAt, completionsAt } from '../../features/completion';
import type { CandidateKind } from '../../features/completion/candidate';
import { documentationOf } from '../../features/completion/documentation';
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
  InsertTextFormat,
  MarkupKind,
} from '../wire/protocol';
import type { Document } from '../workspace/document';
import { markup } from './conversions';
import type { ServeFeature } from './requests';

const TRIGGER_CHARACTERS = ['%', '@', '^', '#', '!', '.', '<', '"'];
/** Editors offer nothing unasked in a comment, so these open the list in a RUN or CHECK line, and nowhere else. */
const COMMENT_TRIGGERS = ['-', '=', '(', '{', ',', '['];

/** Only kinds from the protocol's first version, which every client knows. */
const KINDS: Readonly<Record<CandidateKind, CompletionItemKind>> = {
  op: CompletionItemKind.Method,
  value: CompletionItemKind.Variable,
  function: CompletionItemKind.Function,
  symbol: CompletionItemKind.Module,
  block: CompletionItemKind.Reference,
  alias: CompletionItemKind.Reference,
  type: CompletionItemKind.Class,
  attribute: CompletionItemKind.Interface,
  'attribute-name': CompletionItemKind.Property,
  keyword: CompletionItemKind.Keyword,
  constant: CompletionItemKind.Value,
};

export const serveCompletion: ServeFeature = (connection, requests, { textDocument: client }) => {
  const { snippetSupport, insertReplaceSupport, documentationFormat } = client?.completion?.completionItem ?? {};

  function complete(document: Document, offset: number, { context }: CompletionParams): CompletionList | undefined {
    const isForComment = COMMENT_TRIGGERS.includes(context?.triggerCharacter ?? '');
    const completions = (isForComment ? commentCompletionsAt : completionsAt)(document.analysis, offset);
    if (!completions) return undefined;
    const range = document.rangeOf(completions.range);
    const insert = { start: range.start, end: document.positionAt(offset) };
    const ranges = insertReplaceSupport ? { insert, replace: range } : { range };
    const items = completions.candidates.map((candidate, index): CompletionItem => {
      const { kind, label, detail, text, snippet, alsoEdits, entry } = candidate;
      const usedSnippet = snippetSupport ? snippet : undefined;
      return {
        label,
        kind: KINDS[kind],
        detail,
        sortText: String(index).padStart(4, '0'),
        filterText: label,
        textEdit: { ...ranges, newText: usedSnippet ?? text ?? label },
        additionalTextEdits: alsoEdits && [{ range: document.rangeOf(alsoEdits), newText: alsoEdits.text }],
        insertTextFormat: usedSnippet ? InsertTextFormat.Snippet : undefined,
        data: entry && { textDocument: { uri: document.uri }, entry },
      };
    });
    // The client must ask again at each key: a longer word may bring other candidates, or be finished and bring none.
    return { isIncomplete: true, items };
  }

  const describe = requests.onDocument(({ analysis }, { entry }: { textDocument: { uri: string }; entry: string }) =>
    documentationOf(analysis.rules, entry),
  );

  connection.onCompletion(requests.atPosition(complete));
  connection.onCompletionResolve(async (item, token) => {
    const paragraphs = item.data?.entry ? await describe(item.data, token) : undefined;
    if (!paragraphs?.length) return item;
    const content = markup(paragraphs, documentationFormat?.[0] ?? MarkupKind.PlainText);
    return { ...item, documentation: documentationFormat ? content : content.value };
  });
  return {
    completionProvider: { triggerCharacters: [...TRIGGER_CHARACTERS, ...COMMENT_TRIGGERS], resolveProvider: true },
  };
};
