/** The warnings and hints that are no GPU hazard. Each has examples where a file alone can draw it. */
import type { CodeDeclaration } from './code-declaration';

export const WARNING_CODES = {
  'retired-attribute': {
    severity: 'hint',
    summary: 'An attribute meant something in an early MLIR, and is now ignored.',
    explanation:
      '`gpu.kernel_module` once marked a `module` as device code. `mlir-opt` still accepts it, and no pass treats the module as one of kernels. Write a `gpu.module` in its place.',
    bad: `module @kernels attributes {gpu.kernel_module} {
}
`,
    good: `gpu.module @kernels {
}
`,
  },
  'unmet-expectation': {
    severity: 'warning',
    summary: 'No diagnostic meets an `expected-error` comment or one of its kin.',
    explanation:
      'The line that the comment points at draws no error with that text, so the lit test will fail. Correct the text or the `@` offset, or remove the comment. It is not reported where a pass or an unchecked op could give the error. Under `--verify-diagnostics` it is an error.',
    bad: `// expected-error @+1 {{undeclared SSA value}}
%a = arith.constant 1 : i32
%b = arith.addi %a, %a : i32
`,
    good: `%a = arith.constant 1 : i32
// expected-error @+1 {{undeclared SSA value}}
%b = arith.addi %a, %c : i32
`,
  },
  'invalid-expectation': {
    severity: 'warning',
    summary: 'An `expected-error-re` comment holds no valid regular expression.',
    explanation:
      'In an `expected-error-re` comment, each inner `{{...}}` is a POSIX extended regular expression, and the rest is literal text. Close its brackets, or escape them with a backslash. Under `--verify-diagnostics` it is an error.',
    bad: `// expected-error-re @+1 {{use of {{(undeclared}} SSA value}}
%b = arith.constant 1 : i32
`,
    good: `// expected-error-re @+1 {{use of {{(undeclared)}} SSA value}}
%b = arith.addi %a, %a : i32
`,
  },
  'unverified-expectation': {
    severity: 'warning',
    summary: '`--verify-diagnostics` cannot tell whether an expectation is met.',
    explanation:
      'The comment points at an op, type or attribute that is not checked in full, or its regex has a back-reference or a large repeat count. The file does not fail for it. Add `--mlir-opt=PATH` to have your own compiler judge it.',
  },
  'rejected-by-newer-release': {
    severity: 'warning',
    summary: 'Recent releases reject this, and the file, which pins none, may be for an older one.',
    explanation:
      'Some rules reject what earlier releases print in the very same syntax, so the text cannot show which release is meant. Change the op as the message asks, or pin a release with `// mlir-gpu: llvm=N`: an older one accepts it, and a newer one makes it an error.',
    bad: `func.func @f(%from: index, %to: index, %step: index) {
  acc.loop control(%i : index) = (%from : index) to (%to : index) step (%step : index) {
    acc.yield
  }
  return
}
`,
    good: `func.func @f(%from: index, %to: index, %step: index) {
  acc.loop control(%i : index) = (%from : index) to (%to : index) step (%step : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}
`,
  },
  'newer-than-tables': {
    severity: 'warning',
    summary: 'The file uses an op, type or attribute that no known release has, so it is checked leniently.',
    explanation:
      "The name is no near miss of a known one, so the file is taken to be for a later LLVM, and syntax that is not known goes unchecked. For exact checks, run `mlir-gpu-lsp import` on the dialect's `.td` file from your LLVM. If the name is a mistake, correct it; pinning a release makes it an error.",
    bad: `func.func @f() {
  %n = gpu.wavefront_count : index
  return
}
`,
    good: `func.func @f() {
  %n = gpu.num_subgroups : index
  return
}
`,
  },
  'compiler-failed': {
    severity: 'warning',
    summary: 'Your own compiler could not be run, crashed or passed a limit.',
    explanation:
      'The program that `--mlir-opt` or `mlirGpu.mlirOpt` names gave no verdict on this file, and the message says why. Check its path, and run it on the file by hand. In `check` this is an error, so that the file does not pass unchecked.',
  },
  'compiler-lacks-dialect': {
    severity: 'warning',
    summary: 'Your own compiler does not know a dialect, so it did not check the chunks that use it.',
    explanation:
      "The compiler cannot parse the custom form of a dialect that it was built without. Name a tool that has the dialect, such as your project's own `-opt`, or write those ops in generic form.",
  },
  'invalid-pragma': {
    severity: 'warning',
    summary: 'A `// mlir-gpu:` comment has an unknown option or value, which is ignored.',
    explanation:
      'The comment takes `llvm=RELEASE`, `target=CHIP` and `ignore=CODE,CODE`, with spaces between them. Correct the part that the message names. The other parts still apply.',
    bad: `// mlir-gpu: lvm=21
func.func private @f()
`,
    good: `// mlir-gpu: llvm=21
func.func private @f()
`,
  },
} satisfies Record<string, CodeDeclaration>;
