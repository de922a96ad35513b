/** A document's diagnostics in the protocol's form. */

import type { Diagnostic } from '../../analysis/diagnostic';
import type { Severity } from '../../ir/problem';
import { DiagnosticSeverity, type Diagnostic as ProtocolDiagnostic } from '../wire/protocol';
import type { Document } from './document';

/** Editors slow down with more, and the whole list is sent again at each keystroke. */
const MOST_PUBLISHED = 1000;
const SOURCE = 'mlir-gpu-lsp';
const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function diagnosticsOf(document: Document, all = document.analysis.diagnostics()): ProtocolDiagnostic[] {
  const published = all.slice(0, MOST_PUBLISHED).map((diagnostic) => protocolDiagnostic(document, diagnostic));
  if (all.length > MOST_PUBLISHED) {
    published.push({
      range: document.rangeOf(all[MOST_PUBLISHED]),
      severity: DiagnosticSeverity.Information,
      code: 'limit-exceeded' satisfies Diagnostic['code'],
      source: SOURCE,
      message: `Only the first ${MOST_PUBLISHED} of ${all.length} diagnostics are shown. 'mlir-gpu-lsp check' prints more.`,
    });
  }
  return published;
}

export function protocolDiagnostic(document: Document, diagnostic: Diagnostic): ProtocolDiagnostic {
  const { severity, code, message, hint, notes } = diagnostic;
  const related = notes.map((note) => ({
    location: document.locationOf(note),
    message: note.message,
  }));
  return {
    range: document.rangeOf(diagnostic),
    severity: SEVERITIES[severity],
    code,
    source: SOURCE,
    message: hint ? `${message}\n${hint}` : message,
    relatedInformation: related.length > 0 ? related : undefined,
  };
}
