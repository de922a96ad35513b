/** The `check` command: the server's analysis, run over files. */
import { Analysis } from '../analysis/analysis';
import type { Environment } from '../analysis/environment';
import { verifyExpectations } from '../analysis/lit/verdict';
import { onFault, reportFault } from '../ir/faults';
import { findConfigFile } from '../project/config-file';
import { environmentFrom } from '../project/environment';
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
  const environmentOf = ({ folder }: Input): Environment => {
    const configFile = findConfigFile(folder);
    if (configFile?.fault && !failures.some(({ path }) => path === configFile.path)) {
      failures.push({ path: configFile.path, message: configFile.fault });
      console.error(printable(`mlir-gpu-lsp: ${configFile.path}: ${configFile.fault}`));
    }
    return environmentFrom({ commandLine: command.settings, configFile });
  };
  for await (const input of readInputs(paths)) {
    const outcome = 'text' in input ? checkFile(input, environmentOf(input), command) : input;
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

function checkFile(
  { path, text }: Input,
  environment: Environment,
  { verifiesDiagnostics }: CheckCommand,
): CheckedFile | Failure {
  try {
    const analysis = new Analysis(text, environment).finish();
    const diagnostics = verifiesDiagnostics ? verifyExpectations(analysis) : analysis.diagnostics();
    return { path, release: analysis.release, buffer: analysis.buffer, diagnostics };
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
