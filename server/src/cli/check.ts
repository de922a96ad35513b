/** The `check` command: the server's analysis, run over files. */
import { Analysis } from '../analysis/analysis';
import { verifyExpectations } from '../analysis/lit/verdict';
import { rulesFor } from '../dialects/registry';
import { onFault, reportFault } from '../ir/faults';
import { printable } from '../text/printable';
import type { CheckCommand } from './command-line';
import { ExitCode } from './exit-code';
import { type Failure, type Input, readInputs } from './inputs';
import { jsonReport } from './json-report';
import type { CheckedFile, Report, Summary } from './report';
import { textReport } from './text-report';

const REPORTS: Record<CheckCommand['format'], () => Report> = { text: textReport, json: jsonReport };

export async function check(command: CheckCommand): Promise<ExitCode> {
  const { paths, format } = command;
  onFault((message) => console.error(`mlir-gpu-lsp: ${message.split('\n').map(printable).join('\n')}`));
  // A reader such as `head` may leave early; the exit code still says what was found.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  const report = REPORTS[format]();
  const summary: Summary = { files: 0, errors: 0, warnings: 0 };
  const failures: Failure[] = [];
  for await (const input of readInputs(paths)) {
    const outcome = 'text' in input ? checkFile(input, command) : input;
    if ('diagnostics' in outcome) {
      addTo(summary, outcome);
      process.stdout.write(report.file(outcome));
    } else {
      failures.push(outcome);
      console.error(printable(`mlir-gpu-lsp: cannot check ${outcome.path}: ${outcome.message}`));
    }
  }
  process.stdout.write(report.end(summary, failures));
  if (failures.length > 0) return ExitCode.failure;
  return summary.errors > 0 ? ExitCode.errorsFound : ExitCode.clean;
}

function checkFile({ path, text }: Input, { release, verifiesDiagnostics }: CheckCommand): CheckedFile | Failure {
  try {
    const analysis = new Analysis(text, {
      rules: rulesFor,
      release: release === undefined ? undefined : { value: release, origin: '--llvm' },
    });
    analysis.finish();
    const diagnostics = verifiesDiagnostics ? verifyExpectations(analysis) : analysis.diagnostics();
    return { path, release: analysis.release.release, buffer: analysis.buffer, diagnostics };
  } catch (error) {
    reportFault(`in ${path}`, error);
    return { path, message: 'internal error' };
  }
}

function addTo(summary: Summary, { diagnostics }: CheckedFile): void {
  summary.files++;
  for (const { severity } of diagnostics) {
    if (severity === 'error') summary.errors++;
    else if (severity === 'warning') summary.warnings++;
  }
}
