/** What each method's params must hold: the parts that we read, and no more. */
import {
  BYTECODE_TEXT_REQUEST,
  COMPARE_PASS_REQUEST,
  MIGRATE_REQUEST,
  NEXT_CHANGE_REQUEST,
  OPS_FROM_LINE_REQUEST,
  OUTPUT_REQUEST,
  PASSES_REQUEST,
  RUN_TEST_COMMAND,
  TRACE_OP_REQUEST,
  UPDATE_CHECKS_COMMAND,
} from '../../../../shared/messages';
import { isJsonObject } from '../../project/settings';

/** Says what is wrong with the value at `path`, if anything. */
type Shape = (value: unknown, path: string) => string | undefined;

const MOST_TAB_SIZE = 1000;

const leaf =
  (expected: string, holds: (value: unknown) => boolean): Shape =>
  (value, path) =>
    holds(value) ? undefined : `${path} must be ${expected}`;

const optional =
  (shape: Shape): Shape =>
  (value, path) =>
    value === undefined || value === null ? undefined : shape(value, path);

const list =
  (shape: Shape): Shape =>
  (value, path) =>
    Array.isArray(value)
      ? value.map((each, index) => shape(each, `${path}[${index}]`)).find(Boolean)
      : `${path} must be an array`;

const object =
  (fields: Record<string, Shape> = {}): Shape =>
  (value, path) =>
    isJsonObject(value)
      ? Object.entries(fields)
          .map(([name, shape]) => shape(value[name], `${path}.${name}`))
          .find(Boolean)
      : `${path} must be an object`;

const string = leaf('a string', (value) => typeof value === 'string');
const integer = leaf('an integer', Number.isInteger);
const tabSize = leaf(`an integer up to ${MOST_TAB_SIZE}`, (n) => Number.isInteger(n) && Number(n) <= MOST_TAB_SIZE);
/** One outside the text is no fault: it stands for the nearest place inside. */
const position = object({ line: integer, character: integer });
const range = object({ start: position, end: position });
const textDocument = object({ uri: string });
const folders = list(object({ uri: string }));
const options = object({ tabSize: optional(tabSize) });
const onDocument = object({ textDocument });
const atPosition = object({ textDocument, position });
const direction = leaf("'next' or 'previous'", (value) => value === 'next' || value === 'previous');
const inRange = object({ textDocument, range });
const onCallable = object({ item: object({ uri: string, selectionRange: range }) });

const SHAPES = new Map<string, Shape>(
  Object.entries({
    initialize: object({ capabilities: object(), rootUri: optional(string), workspaceFolders: optional(folders) }),
    '$/cancelRequest': object({ id: leaf('a string or a number', isRequestId) }),
    'textDocument/didOpen': object({ textDocument: object({ uri: string, version: optional(integer), text: string }) }),
    'textDocument/didChange': object({
      textDocument: object({ uri: string, version: integer }),
      contentChanges: list(object({ range: optional(range), text: string })),
    }),
    'textDocument/didSave': onDocument,
    'textDocument/didClose': onDocument,
    'workspace/didChangeConfiguration': object(),
    'workspace/didChangeWatchedFiles': object(),
    'workspace/didChangeWorkspaceFolders': object({ event: object({ added: folders, removed: folders }) }),
    'textDocument/completion': atPosition,
    'textDocument/hover': atPosition,
    'textDocument/signatureHelp': atPosition,
    'textDocument/definition': atPosition,
    'textDocument/documentHighlight': atPosition,
    'textDocument/prepareRename': atPosition,
    'textDocument/prepareCallHierarchy': atPosition,
    'textDocument/references': object({ textDocument, position, context: object() }),
    'textDocument/rename': object({ textDocument, position, newName: string }),
    'textDocument/selectionRange': object({ textDocument, positions: list(position) }),
    'textDocument/inlayHint': inRange,
    'textDocument/semanticTokens/range': inRange,
    'textDocument/codeAction': object({ textDocument, range, context: object({ only: optional(list(string)) }) }),
    'textDocument/formatting': object({ textDocument, options }),
    'textDocument/rangeFormatting': object({ textDocument, range, options }),
    'textDocument/codeLens': onDocument,
    'textDocument/documentLink': onDocument,
    'textDocument/documentSymbol': onDocument,
    'textDocument/foldingRange': onDocument,
    'textDocument/semanticTokens/full': onDocument,
    'textDocument/semanticTokens/full/delta': onDocument,
    'callHierarchy/incomingCalls': onCallable,
    'callHierarchy/outgoingCalls': onCallable,
    'completionItem/resolve': object({ data: optional(object({ textDocument, entry: string })) }),
    'codeAction/resolve': object({ data: optional(textDocument) }),
    'codeLens/resolve': object({ range, data: optional(textDocument) }),
    'documentLink/resolve': object({ data: optional(object()) }),
    'workspace/symbol': object({ query: string }),
    'workspace/executeCommand': object({ command: string }),
    [RUN_TEST_COMMAND]: object({ uri: string, line: optional(integer) }),
    [UPDATE_CHECKS_COMMAND]: object({ uri: string, line: optional(integer) }),
    [OUTPUT_REQUEST]: object({ textDocument, line: optional(integer), pipeline: optional(string) }),
    [MIGRATE_REQUEST]: object({ textDocument, to: integer }),
    [PASSES_REQUEST]: onDocument,
    [COMPARE_PASS_REQUEST]: atPosition,
    [NEXT_CHANGE_REQUEST]: object({ textDocument, position, direction }),
    [TRACE_OP_REQUEST]: object({ textDocument, position, direction }),
    [OPS_FROM_LINE_REQUEST]: atPosition,
    [BYTECODE_TEXT_REQUEST]: object({ uri: string }),
  }),
);

/** Such as `params.position.line must be an integer`. */
export function faultInParams(method: string, params: unknown): string | undefined {
  return SHAPES.get(method)?.(params, 'params');
}

export function isRequestId(id: unknown): id is string | number {
  return typeof id === 'string' || typeof id === 'number';
}
