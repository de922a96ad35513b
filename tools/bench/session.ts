/** A server process with one workload open. It times each answer and refuses a wrong one. */
import { readFileSync } from 'node:fs';
import {
  type Diagnostic,
  DiagnosticSeverity,
  type Range,
  type TextDocumentContentChangeEvent,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import type { Edit, Site } from './edits';
import { type Command, range, StdioClient } from './stdio-client';

export interface Answer {
  readonly ms: number;
  readonly errors: readonly Diagnostic[];
}

const URI = 'file:///workload.mlir';

export class Session {
  /** From the start of the process to the first diagnostics. */
  openMs = 0;
  private version = 1;

  private constructor(
    private readonly client: StdioClient,
    private readonly text: string,
  ) {}

  /** The process lives as long as `use` does. */
  static async run<Result>(
    command: Command,
    text: string,
    use: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const start = performance.now();
    // Node reads these certificates before it runs any script, and a language server has no use for them.
    const client = new StdioClient(command, { ...process.env, NODE_EXTRA_CA_CERTS: undefined });
    try {
      const session = new Session(client, text);
      await client.initialize({ textDocument: { publishDiagnostics: { versionSupport: true } } });
      await client.open(URI, text);
      expectValid(await session.answer());
      session.openMs = performance.now() - start;
      return await use(session);
    } catch (error) {
      throw new Error(`${command.join(' ')}: ${(error as Error).message}\n${client.log}`.trimEnd());
    } finally {
      client.child.kill('SIGKILL');
      await client.closed;
    }
  }

  /** The edit must be undone before the next one. */
  apply({ site, from, length, text }: Edit): Promise<Answer> {
    const start = site.offset + from;
    const edited = (): string => this.text.slice(0, start) + text + this.text.slice(start + length);
    return this.change(range(site.line, from, from + length), text, edited);
  }

  async undo({ site, from, length, text }: Edit): Promise<Answer> {
    const typed = text.split('\n');
    const last = typed.length - 1;
    const start = { line: site.line, character: from };
    const end = { line: site.line + last, character: (last === 0 ? from : 0) + typed[last].length };
    return expectValid(await this.change({ start, end }, site.lineText.slice(from, from + length), () => this.text));
  }

  async hoverMs({ line, character }: Site): Promise<number> {
    const hover = await this.client.at('hover', URI, line, character);
    if (!hover) throw new Error(`no hover for the value on line ${line + 1}`);
    return performance.now() - this.client.sentAt;
  }

  /** Resident memory in MB, now (`VmRSS`) or at its peak (`VmHWM`). Only Linux tells. */
  memory(field: 'VmRSS' | 'VmHWM'): number | undefined {
    if (process.platform !== 'linux') return undefined;
    const status = readFileSync(`/proc/${this.client.child.pid}/status`, 'utf8');
    return Number.parseInt(status.split(`${field}:`)[1], 10) / 1024;
  }

  private async change(replaced: Range, text: string, wholeText: () => string): Promise<Answer> {
    const sync = this.client.initialized?.capabilities.textDocumentSync;
    const takesRanges = (typeof sync === 'object' ? sync.change : sync) === TextDocumentSyncKind.Incremental;
    const change: TextDocumentContentChangeEvent = takesRanges ? { range: replaced, text } : { text: wholeText() };
    await this.client.change(URI, ++this.version, change);
    return this.answer();
  }

  private async answer(): Promise<Answer> {
    const diagnostics = await this.client.diagnostics(URI, this.version);
    const ms = performance.now() - this.client.sentAt;
    this.client.published = [];
    return { ms, errors: diagnostics.filter(({ severity }) => severity === DiagnosticSeverity.Error) };
  }
}

function expectValid(answer: Answer): Answer {
  const [error] = answer.errors;
  if (error) throw new Error(`valid text drew an error on line ${error.range.start.line + 1}: ${error.message}`);
  return answer;
}
