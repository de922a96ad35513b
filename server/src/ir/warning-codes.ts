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
  'ignored-expectation': {
    severity: 'warning',
    summary: 'The compiler does not read an `expected-error` comment or one of its kin.',
    explanation:
      'The word is misspelt, or no RUN line passes `--verify-diagnostics`, so the test passes whether or not the diagnostic comes. Correct the word, or add the flag.',
    bad: `// RUN: mlir-opt %s --my-pass --verify-diagnostics
// expected-remrak @+1 {{folded}}
%a = arith.constant 1 : i32
`,
    good: `// RUN: mlir-opt %s --my-pass --verify-diagnostics
// expected-remark @+1 {{folded}}
%a = arith.constant 1 : i32
`,
  },
  'ignored-check': {
    severity: 'warning',
    summary: 'A line looks like a FileCheck directive, but FileCheck passes over it.',
    explanation:
      'A directive is a prefix, at most one suffix such as `-NEXT`, perhaps `{LITERAL}`, and then a colon. FileCheck takes anything else for a comment, so the line checks nothing. Correct it, or put `COM:` before it to switch it off.',
    bad: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: module
// CHECK-NXET: arith.constant 1
%a = arith.constant 1 : i32
`,
    good: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: module
// CHECK-NEXT: arith.constant 1
%a = arith.constant 1 : i32
`,
  },
  'unused-check-prefix': {
    severity: 'warning',
    summary: 'No RUN line enables the prefix of a FileCheck directive.',
    explanation:
      'FileCheck reads `CHECK` lines only until `--check-prefix` names another prefix. Lines with a prefix that no command names check nothing. Add it to `--check-prefixes`, or change the lines. The warning is on the first of them.',
    bad: `// RUN: mlir-opt %s | FileCheck %s --check-prefix=WIDE
// CHECK: module
// WIDE: i64
%a = arith.constant 1 : i64
`,
    good: `// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,WIDE
// CHECK: module
// WIDE: i64
%a = arith.constant 1 : i64
`,
  },
  'invalid-check': {
    severity: 'warning',
    summary: 'FileCheck refuses a directive, whatever its input is.',
    explanation:
      'Each `{{` needs its `}}`, and each `[[` the name of a capture and `]]`. A pattern cannot be empty, a `-LABEL` cannot hold a capture, and a `-NEXT`, `-SAME` or `-EMPTY` needs a match before it. To match brackets as they are, write `CHECK{LITERAL}:`.',
    bad: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: %{{.* = arith.constant 1
%a = arith.constant 1 : i32
`,
    good: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: %{{.*}} = arith.constant 1
%a = arith.constant 1 : i32
`,
  },
  'undefined-capture': {
    severity: 'warning',
    summary: 'A FileCheck pattern uses a capture that nothing has defined.',
    explanation:
      '`[[NAME]]` needs an earlier `[[NAME:regex]]` under a prefix of the same FileCheck command, or `-DNAME=text`. With `--enable-var-scope`, each label forgets the names that do not start with `$`.',
    bad: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: %[[ONE:.*]] = arith.constant 1
// CHECK: arith.addi %[[OEN]]
%a = arith.constant 1 : i32
%b = arith.addi %a, %a : i32
`,
    good: `// RUN: mlir-opt %s | FileCheck %s
// CHECK: %[[ONE:.*]] = arith.constant 1
// CHECK: arith.addi %[[ONE]]
%a = arith.constant 1 : i32
%b = arith.addi %a, %a : i32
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
    summary: 'No known release reads this op, but a newer one may, so it is not checked.',
    explanation:
      "The op has a name that no release has and that is no near miss of a known one. Or the file has such a name elsewhere, and this op has a keyword or clause of the kind that releases add. Other ops are checked as usual. For exact checks, run `mlir-gpu-lsp import` on the dialect's `.td` file from your LLVM. If the name is a mistake, correct it; pinning a release makes it an error.",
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
  'needs-extended-compiler': {
    severity: 'warning',
    summary: "`mlir-opt` rejects this type, and the file is for a project's own compiler, which may accept it.",
    explanation:
      "A compiler can attach an interface to one of LLVM's types, and so allow it where upstream does not, as in `memref<?x!llvm.ptr>`. The op that holds the type is not checked. If your compiler does attach it, turn this code off. In a file with no dialect but LLVM's, or with a pinned release, it is an error.",
    bad: `%table = "my.table"() : () -> memref<?x!llvm.ptr>
`,
    good: `%table = "my.table"() : () -> memref<?xi64>
`,
  },
  'other-dialect-version': {
    severity: 'warning',
    summary: 'The detected release rejects this op, but its dialect changes often, and the file pins no release.',
    explanation:
      'Dialects such as `tosa`, `transform`, `xegpu` and `fir` change from month to month, and projects keep versions of their own. Where the error is of a kind that such a change causes, it is a warning. Pin a release to make it an error, or run `mlir-gpu-lsp import` on your version of the dialect.',
    bad: `func.func @f(%t: tensor<4xf32>) {
  %r = tosa.rectify %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}
`,
    good: `func.func @f(%t: tensor<4xf32>) {
  %r = tosa.abs %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}
`,
  },
  'misspelt-dialect': {
    severity: 'warning',
    summary: "An op's dialect is not known, and is a near miss of one that has this op.",
    explanation:
      'An op of an unknown dialect is not checked, so a slip in the name of a known one would hide it. A quick fix corrects the name.',
    bad: `%one = arth.constant 1 : i32
`,
    good: `%one = arith.constant 1 : i32
`,
  },
  'misspelt-pass': {
    severity: 'warning',
    summary: "A RUN line has a near miss of one of upstream's passes, options or flags.",
    explanation:
      "No release of `mlir-opt` or FileCheck has this name, and one has a name that is a slip away. A quick fix corrects it. A name that is like none of upstream's is taken for your project's own, and draws no warning.",
    bad: `// RUN: mlir-opt %s --canonicalise
func.func private @f()
`,
    good: `// RUN: mlir-opt %s --canonicalize
func.func private @f()
`,
  },
  'unbalanced-pipeline': {
    severity: 'warning',
    summary: 'The brackets of a `--pass-pipeline` in a RUN line do not match.',
    explanation:
      'The compiler will refuse the pipeline. A quick fix adds or removes a bracket; check that the passes then nest as you meant.',
    bad: `// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(cse)'
func.func private @f()
`,
    good: `// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(cse))'
func.func private @f()
`,
  },
  'mixed-releases': {
    severity: 'warning',
    summary: 'The release that reads most of the checked files does not read this one.',
    explanation:
      "Each file's release is detected alone, so a file that was left behind in an old syntax would pass. `check` on several files therefore compares them, where nothing pins their release. Update the file, or pin a release: for the project in `.mlir-gpu.json`, or for this file with `// mlir-gpu: llvm=N`.",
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
