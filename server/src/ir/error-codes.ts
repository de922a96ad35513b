/** The codes of what fails a check. */
import type { CodeDeclaration } from './code-declaration';

export const ERROR_CODES = {
  'syntax-error': {
    severity: 'error',
    summary: 'The text is not MLIR, or not the form that this op, type or attribute has.',
    explanation:
      "The message says what the parser expected at this place. The rest of the op is not checked, and its values and regions stay usable. An op's custom form can differ between LLVM releases: if the text is right for yours, pin that release with `// mlir-gpu: llvm=N`.",
  },
  'unclosed-region': {
    severity: 'error',
    summary: 'A region has no closing brace.',
    explanation:
      'The braces of this part of the file do not balance. Indentation decides which region is reported, so look at the end of the lines indented under it, and add the `}` there.',
  },
  'unknown-op': {
    severity: 'error',
    summary: 'The dialect has no op of this name.',
    explanation:
      'The dialect is known, and in the release that the file is read as it has no such op. Correct the spelling, or pin the release that has the op. If your compiler adds ops to the dialect, make a table of them with `mlir-gpu-lsp import`.',
  },
  'invalid-type': {
    severity: 'error',
    summary: 'A type is well formed but breaks a rule of its kind.',
    explanation:
      'The type parses, and MLIR cannot build it: a vector has a dimension of zero, say, or a memref has an element type or layout that it does not allow. Change the parameter that the message names.',
  },
  'invalid-attribute': {
    severity: 'error',
    summary: 'An attribute is missing, has the wrong kind or breaks a rule of its kind.',
    explanation:
      'The op needs an attribute that it lacks, or a value is not of the kind, type or range that its place takes. Add or correct the attribute that the message names. Hovering over the op lists its attributes.',
  },
  'undefined-alias': {
    severity: 'error',
    summary: 'A type or attribute alias is used before its definition, or has none.',
    explanation:
      '`!name` and `#name` without a dot refer to an alias, which must be defined at the top level, above the use and in the same `// -----` part of the file. Only an alias in `loc(...)` may be defined later. Correct the name, or move the definition up.',
  },
  'redefined-alias': {
    severity: 'error',
    summary: 'Two aliases have one name.',
    explanation:
      'An alias can be defined once in each `// -----` part of a file. Rename or remove one of the two definitions.',
  },
  'undefined-value': {
    severity: 'error',
    summary: 'No definition of this SSA value is in scope.',
    explanation:
      'A value is visible in the region that defines it and in the regions inside that one. Correct the name, or, to use a value outside its region, yield it as a result of the op that owns the region.',
  },
  'redefined-value': {
    severity: 'error',
    summary: 'An SSA name is defined while another definition of it is in scope.',
    explanation:
      'A value is assigned once, and a nested region cannot reuse a name from around it, even in a function. Give the second value a new name. To change a value in a loop, carry it in `iter_args` or a block argument.',
  },
  'use-type-mismatch': {
    severity: 'error',
    summary: 'An op uses a value at another type than its definition gives it.',
    explanation:
      'The types that an op writes for its operands must be exactly those of their definitions, since MLIR converts nothing by itself. Correct the written type, or convert the value with an op such as `arith.index_cast` or `memref.cast`.',
  },
  'result-count-mismatch': {
    severity: 'error',
    summary: 'The names before `=` do not match the number of results.',
    explanation:
      'An op names all of its results or none. Write one name for each result, or name them together as `%r:2` and use them as `%r#0` and `%r#1`.',
  },
  'use-not-dominated': {
    severity: 'error',
    summary: 'A use can be reached without passing its definition.',
    explanation:
      'Every path to a use must run through the definition first. Move the definition above the use, or to a block that all those paths share, or pass the value as a block argument.',
  },
  'use-across-isolation': {
    severity: 'error',
    summary: 'An op inside a function or module uses a value from outside it.',
    explanation:
      'Ops such as `func.func`, `gpu.func` and `gpu.module` are isolated from above: their bodies cannot capture values. Pass the value as an argument, or define it again inside.',
  },
  'undefined-block': {
    severity: 'error',
    summary: 'The region has no block with this label.',
    explanation:
      'A branch can only go to a block of its own region. Correct the label or add the block. To leave a region, use its terminator, such as `scf.yield`.',
  },
  'redefined-block': {
    severity: 'error',
    summary: 'Two blocks of one region have one label.',
    explanation:
      'A label names one block in its region. Rename one of the two, and the branches that are meant for it.',
  },
  'missing-terminator': {
    severity: 'error',
    summary: 'A block does not end with a terminator.',
    explanation:
      'The last op of a block says where control goes next. Add a branch, or the terminator that the enclosing op takes: `return` in `func.func`, `gpu.return` in `gpu.func`, `gpu.terminator` in `gpu.launch`.',
  },
  'misplaced-op': {
    severity: 'error',
    summary: 'An op stands inside the wrong parent, or a terminator before the end of its block.',
    explanation:
      'Some ops have a meaning only directly inside a certain op, as `gpu.func` has in `gpu.module`, and nothing may follow a terminator. Move the op, or use the terminator of the op that it stands in. Check too that no brace is misplaced.',
  },
  'undefined-symbol': {
    severity: 'error',
    summary: 'A symbol reference names nothing, or the wrong kind of op.',
    explanation:
      '`@name` is looked up in the nearest enclosing symbol table, such as a `module` or `gpu.module`, and not in those around it. Correct the name, declare the symbol in that table, or reach into a nested one with `@module::@name`.',
  },
  'redefined-symbol': {
    severity: 'error',
    summary: 'Two symbols of one symbol table have one name.',
    explanation:
      'Functions, globals and nested modules share the names of the module that holds them, and there is no overloading. Rename one, or remove a declaration that repeats a definition.',
  },
  'type-constraint': {
    severity: 'error',
    summary: 'An operand or result has a type that the op does not take.',
    explanation:
      "The op's definition limits the types of its operands and results, or needs several of them to agree. The message names the one at fault and what it must be. Convert the value, or use the op for that type, such as `arith.addf` in place of `arith.addi`.",
  },
  'signature-mismatch': {
    severity: 'error',
    summary: 'A call, launch, return, yield or branch does not match the types of its target.',
    explanation:
      'Values that are handed to a function, a kernel, a block or an enclosing op must match what it declares, in number and in type. Change the values or the declaration.',
  },
  'invalid-op': {
    severity: 'error',
    summary: 'An op breaks a rule of its verifier.',
    explanation:
      'The op parses, and breaks a rule of its own, such as two clauses that exclude each other or a wrong number of indices. The message is that of `mlir-opt` and names the rule. Change the op to meet it, or pin your LLVM release if its rule differs.',
  },
  'unexpected-diagnostic': {
    severity: 'error',
    summary: '`--verify-diagnostics` found a note or follow-up error that no comment expects.',
    explanation:
      '`mlir-opt --verify-diagnostics` needs a comment for each note and each further error that a mistake draws, as well as for the first error. Add an `expected-note` or `expected-error` comment with the text that the message quotes.',
  },
  compiler: {
    severity: 'error',
    summary: 'Your own compiler reports this.',
    explanation:
      'The program that `--mlir-opt` or `mlirGpu.mlirOpt` names printed this, and its words and severity are kept. In an editor it dates from the last save: change the text as the message asks, and save to check again.',
  },
  'test-failed': {
    severity: 'error',
    summary: 'The lit test failed here when you last ran it.',
    explanation:
      'FileCheck or your compiler printed this for the line. A crash, or a failure with no line, is shown on its RUN line. Mend the code or the CHECK line, and run the test again. Editing the line removes the diagnostic.',
  },
  'not-text': {
    severity: 'error',
    summary: 'The file is not UTF-8 text, so none of it is checked.',
    explanation:
      'The message names what the file is: MLIR bytecode, UTF-16 or some other binary. `mlir-opt` prints bytecode as text, and VS Code shows a `.mlirbc` file that way once `mlirGpu.mlirOpt` is set. Save text in another encoding as UTF-8, the only one that MLIR reads.',
  },
  'limit-exceeded': {
    severity: 'error',
    summary: 'The file is past a size or nesting limit, so part of it is not checked.',
    explanation:
      'Regions, types, attributes, aliases and affine expressions are read to a fixed depth, which the message gives; flatten the text to have it checked. A file of more than 128 MB, 4 million lines or 250,000 chunks is not read; split it. An editor is also sent only 1,000 diagnostics of a file, errors first and at most 100 information findings, and `mlir-gpu-lsp check` prints the first 200,000.',
  },
} satisfies Record<string, CodeDeclaration>;
