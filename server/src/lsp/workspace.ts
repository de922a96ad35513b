/** The open documents: keeps them in step with the client, analysed, and their diagnostics published. */
import { type Connection, type Diagnostic, TextDocuments } from 'vscode-languageserver/node';
import { rulesFor } from '../dialects/registry';
import { releaseInterned } from '../ir/interner';
import { diagnosticsOf } from './diagnostics';
import { Document } from './document';
import { Progress } from './progress';
import { Scheduler } from './scheduler';

export class Workspace {
  readonly documents: TextDocuments<Document>;
  readonly scheduler: Scheduler;
  private readonly progress: Progress;

  constructor(
    private readonly connection: Connection,
    release: number | undefined,
  ) {
    this.progress = new Progress(connection.window);
    this.scheduler = new Scheduler({
      progressed: (document) => this.progress.report(document),
      finished: (document) => this.publish(document, diagnosticsOf(document)),
      failed: (document) => this.publish(document, []),
    });
    this.documents = new TextDocuments<Document>({
      create: (uri, languageId, version, text) => {
        // A second open replaces the first, whose diagnostics must not arrive late.
        const earlier = this.documents.get(uri);
        if (earlier) this.forget(earlier);
        return new Document(uri, languageId, version, text, {
          rules: rulesFor,
          release: release === undefined ? undefined : { value: release, origin: '--llvm' },
        });
      },
      update: (document, changes, version) => document.update(changes, version),
    });
    this.documents.onDidChangeContent(({ document }) => this.scheduler.schedule(document));
    this.documents.onDidClose(({ document }) => {
      this.forget(document);
      releaseInterned();
      // With no version: this list is not the closed text's, which a reopened document may number alike.
      void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] });
    });
    this.documents.listen(connection);
  }

  private publish(document: Document, diagnostics: Diagnostic[]): void {
    void this.connection.sendDiagnostics({ uri: document.uri, version: document.version, diagnostics });
    this.progress.end(document);
  }

  private forget(document: Document): void {
    this.scheduler.drop(document);
    this.progress.end(document);
  }
}
