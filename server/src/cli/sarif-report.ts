/** `--format sarif`: one run in SARIF 2.1.0, for code scanning services. */

import { pathToFileURL } from 'node:url';
import { name, version } from '../../../package.json';
import type { Diagnostic, OffsetRange } from '../analysis/diagnostic';
import { CODES } from '../document/codes';
import type { Failure } from './inputs';
import { type CheckedFile, pathFromHere, placeOf, type Report } from './report';
import { jsonText } from './terminal';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', information: 'note', hint: 'note' } as const;
const BASE = 'SRCROOT';
const RULE_IDS = [...CODES.keys()];

export function sarifReport(): Report {
  const results: object[] = [];
  return {
    file(file): string {
      for (const diagnostic of file.diagnostics) results.push(resultOf(file, diagnostic));
      return '';
    },
    end: (_, failures): string => jsonText({ $schema: SCHEMA, version: '2.1.0', runs: [runOf(results, failures)] }),
  };
}

function runOf(results: readonly object[], failures: readonly Failure[]): object {
  const rules = [...CODES].map(([id, { severity, summary, explanation }]) => ({
    id,
    shortDescription: messageOf(summary),
    fullDescription: messageOf(explanation),
    help: messageOf(explanation),
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const toolExecutionNotifications = failures.map(({ path, message }) => ({
    level: 'error',
    message: messageOf(`${path}: ${message}`),
  }));
  return {
    tool: { driver: { name, version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications }],
    originalUriBaseIds: { [BASE]: { uri: pathToFileURL('./').href } },
    columnKind: 'utf16CodeUnits',
    results,
  };
}

function resultOf(file: CheckedFile, diagnostic: Diagnostic): object {
  const { code, severity, message, hint, notes } = diagnostic;
  return {
    ruleId: code,
    ruleIndex: RULE_IDS.indexOf(code),
    level: LEVELS[severity],
    message: messageOf(hint ? `${message}\n${hint}` : message),
    locations: [locationOf(file, diagnostic)],
    relatedLocations: notes.map((note, id) => ({ id, ...locationOf(file, note), message: messageOf(note.message) })),
  };
}

function locationOf({ path, buffer }: CheckedFile, range: OffsetRange): object {
  const [start, end] = [placeOf(buffer, range.start), placeOf(buffer, range.end)];
  return {
    physicalLocation: {
      artifactLocation: { uri: pathFromHere(path).split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE },
      region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
    },
  };
}

/** In SARIF `{0}` is a placeholder and `[text](target)` a link, even in plain text. */
const messageOf = (text: string): { text: string } => ({ text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') });
