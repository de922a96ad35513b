/** Every diagnostic code, with what it means. Codes are public: add to them, and never rename one. */
export const DIAGNOSTIC_CODES = {
  'syntax-error': 'The text is not MLIR, or not the form that this op, type or attribute has.',
  'unclosed-region': 'A region has no closing brace.',
  'unknown-op': 'The dialect has no op of this name.',
  'invalid-type': 'A type is well formed but breaks a rule of its kind.',
  'invalid-attribute': 'An attribute is missing, has the wrong kind or breaks a rule of its kind.',
  'undefined-alias': 'A type or attribute alias is used before its definition, or has none.',
  'redefined-alias': 'Two aliases have one name.',
  'undefined-value': 'No definition of this SSA value is in scope.',
  'redefined-value': 'An SSA name is defined while another definition of it is in scope.',
  'use-type-mismatch': 'An op uses a value at another type than its definition gives it.',
  'result-count-mismatch': 'The names before `=` do not match the number of results.',
  'use-not-dominated': 'A use can be reached without passing its definition.',
  'use-across-isolation': 'An op inside a function or module uses a value from outside it.',
  'undefined-block': 'The region has no block with this label.',
  'redefined-block': 'Two blocks of one region have one label.',
  'missing-terminator': 'A block does not end with a terminator.',
  'misplaced-op': 'An op stands inside the wrong parent, or a terminator before the end of its block.',
  'undefined-symbol': 'A symbol reference names nothing, or the wrong kind of op.',
  'redefined-symbol': 'Two symbols of one symbol table have one name.',
  'type-constraint': 'An operand or result has a type that the op does not take.',
  'signature-mismatch': 'A call, launch, return, yield or branch does not match the types of its target.',
  'invalid-op': 'An op breaks a rule of its verifier.',
  'retired-attribute': 'An attribute meant something in an early MLIR, and is now ignored.',
  'unmet-expectation': 'No diagnostic meets an `expected-error` comment or one of its kin.',
  'invalid-expectation': 'An `expected-error-re` comment holds no valid regular expression.',
  'unverified-expectation': '`--verify-diagnostics` cannot tell whether an expectation is met.',
  'unexpected-diagnostic': '`--verify-diagnostics` found a note or follow-up error that no comment expects.',
  'rejected-by-newer-release': 'Recent releases reject this, and the file, which pins none, may be for an older one.',
  'newer-than-tables': 'The file uses an op, type or attribute that no known release has, so it is checked leniently.',
  compiler: 'Your own compiler reports this.',
  'compiler-failed': 'Your own compiler could not be run, crashed or passed a limit.',
  'compiler-lacks-dialect': 'Your own compiler does not know a dialect, so it did not check the chunks that use it.',
  'invalid-pragma': 'A `// mlir-gpu:` comment has an unknown option or value, which is ignored.',
  'limit-exceeded': 'The file is past a size or nesting limit, so part of it is not checked.',
} as const;

/** Declared with its check, in `hazards/`. */
export type HazardCode = string & { readonly isHazard: true };

export type DiagnosticCode = keyof typeof DIAGNOSTIC_CODES | HazardCode;
