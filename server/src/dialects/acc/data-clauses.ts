/** The ops that stand for one variable of a data clause, such as `acc.copyin`, and their `acc.bounds`. */
import { booleanOf, heldType } from '../../ir/attribute-queries';
import { typeAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, isDialectType, isOpaque } from '../../ir/type-queries';
import { type Type, UNKNOWN } from '../../ir/types';
import { implementsInterface } from '../../ods/interfaces';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { pointee } from '../fir/type-queries';
import { parseTypedOperand } from './clause-syntax';
import type { Edition } from './editions';
import { resolveRecipe } from './privatization';

interface DataClauseRules {
  /** What messages call the op, where that is not its mnemonic. */
  readonly noun?: string;
  /** The values that `dataClause` may have, without their `acc_`. Several mean that clauses decompose into this op. */
  readonly clauses: readonly string[];
  /** An op marked `implicit` may name any clause. */
  readonly anyClauseIfImplicit?: boolean;
  readonly modifiers?: readonly string[];
  /** The result is a copy of the variable, and may have another type. */
  readonly isPrivateCopy?: true;
  /** Which of `varPtr` and `accPtr` it needs, where its table makes them optional. */
  readonly pointers?: 'both' | 'either';
  readonly recipe?: 'required' | 'unlessMappable';
}

const TRANSFER_MODIFIERS = ['always', 'alwaysin', 'alwaysout', 'capture'];

const DATA_CLAUSES: Readonly<Record<string, DataClauseRules>> = {
  private: { clauses: ['private'], isPrivateCopy: true, recipe: 'unlessMappable' },
  firstprivate: { clauses: ['firstprivate'], isPrivateCopy: true, recipe: 'unlessMappable' },
  firstprivate_map: { noun: 'firstprivate', clauses: ['firstprivate'], isPrivateCopy: true },
  reduction: { clauses: ['reduction'], isPrivateCopy: true, recipe: 'required' },
  deviceptr: { clauses: ['deviceptr'] },
  present: { clauses: ['present'] },
  copyin: {
    clauses: ['copyin', 'copyin_readonly', 'copy', 'reduction'],
    anyClauseIfImplicit: true,
    modifiers: ['readonly', ...TRANSFER_MODIFIERS],
  },
  create: { clauses: ['create', 'create_zero', 'copyout', 'copyout_zero'], modifiers: ['zero', ...TRANSFER_MODIFIERS] },
  nocreate: { noun: 'no_create', clauses: ['no_create'] },
  attach: { clauses: ['attach'] },
  declare_device_resident: { noun: 'device_resident', clauses: ['declare_device_resident'] },
  declare_link: { noun: 'link', clauses: ['declare_link'] },
  copyout: {
    pointers: 'both',
    clauses: ['copyout', 'copyout_zero', 'copy', 'reduction'],
    modifiers: ['zero', ...TRANSFER_MODIFIERS],
  },
  delete: {
    pointers: 'either',
    clauses: [
      'delete',
      'create',
      'create_zero',
      'copyin',
      'copyin_readonly',
      'present',
      'no_create',
      'declare_device_resident',
      'declare_link',
    ],
    modifiers: ['zero', 'readonly', ...TRANSFER_MODIFIERS],
  },
  detach: { pointers: 'either', clauses: ['detach', 'attach'] },
  update_host: { pointers: 'both', noun: 'host', clauses: ['update_host', 'update_self'] },
  update_device: { noun: 'device', clauses: ['update_device'] },
  use_device: { clauses: ['use_device'] },
  cache: { clauses: ['cache', 'cache_readonly'], modifiers: ['readonly'] },
};

/** These have one clause each, yet their message speaks of decomposition. */
const WORDED_AS_DECOMPOSED = ['acc.update_device', 'acc.use_device'];

export function registerDataClauses(dialect: DialectBuilder, edition: Edition): void {
  dialect.directive('Var', parseVariable);
  dialect.directive('VarPtrType', parseVariableType);
  dialect.directive('AccVar', parseDeviceVariable);
  dialect.op('acc.bounds', { verify: verifyBounds });
  for (const [mnemonic, newest] of Object.entries(DATA_CLAUSES)) {
    const rules: DataClauseRules = {
      ...newest,
      clauses: newest.clauses.filter((name) => !edition.laterClauses[mnemonic]?.includes(name)),
      anyClauseIfImplicit: newest.anyClauseIfImplicit && edition.trustsImplicit,
    };
    dialect.op(`acc.${mnemonic}`, {
      verify(verifier) {
        verifyIntent(verifier, rules.noun ?? mnemonic, rules);
        if (rules.pointers) verifyPointers(verifier, rules);
        verifyTypes(verifier, rules, edition);
        verifyModifiers(verifier, rules);
        if (rules.recipe && verifier.op.definition?.declares('recipe')) verifyRecipe(verifier, mnemonic, rules);
      },
    });
  }
}

/** `varPtr(%host`; the format goes on with the colon. */
function parseVariable(parser: OpParser, variable: Slot): void {
  if (!parser.acceptKeyword('varPtr')) parser.expectKeyword('var');
  parser.expect('(');
  variable.operands.push(parser.operand());
}

/** `type)`, then `varType(type)` where that is not what the first type points to. */
function parseVariableType(parser: OpParser, type: Slot, variableType: Slot): void {
  const written = parser.type();
  type.types.push(written);
  parser.expect(')');
  if (parser.acceptKeyword('varType')) {
    parser.expect('(');
    variableType.attribute = typeAttribute(parser.type());
    parser.expect(')');
  } else if (isDialectType(written, 'llvm.ptr')) {
    parser.failCustom("expected 'varType'", {
      hint: `${quoteType(written)} does not say what it points to: add varType(...) after it. mlir-opt crashes on this.`,
    });
  } else {
    variableType.attribute = typeAttribute(impliedVariableType(written));
  }
}

function impliedVariableType(type: Type): Type {
  if (type.kind === 'memref') return type.element;
  return isOpaque(type) ? UNKNOWN : (pointee(type) ?? type);
}

/** `accPtr(%device : type)`. */
function parseDeviceVariable(parser: OpParser, variable: Slot, type: Slot): void {
  if (!parser.acceptKeyword('accPtr')) parser.expectKeyword('accVar');
  parser.expect('(');
  parseTypedOperand(parser, variable, type);
  parser.expect(')');
}

function verifyBounds(verifier: Verifier): void {
  const { op } = verifier;
  if (!op.optionalOperand('extent') && !op.optionalOperand('upperbound')) {
    verifier.failPlain('expected extent or upperbound.');
  }
}

function verifyIntent(verifier: Verifier, noun: string, { clauses, anyClauseIfImplicit }: DataClauseRules): void {
  const { op } = verifier;
  const written = op.enumKeyword('dataClause');
  if (written === undefined || clauses.includes(written.slice('acc_'.length))) return;
  if (anyClauseIfImplicit && booleanOf(op.attribute('implicit'))) return;
  const isDecomposed = clauses.length > 1 || WORDED_AS_DECOMPOSED.includes(op.name);
  const alternative = isDecomposed ? ' or specify original clause this operation was decomposed from' : '';
  verifier.failPlain(`data clause associated with ${noun} operation must match its intent${alternative}`, {
    hint: `dataClause is ${written}; ${op.name} takes ${clauses.map((name) => `acc_${name}`).join(', ')}.`,
  });
}

function verifyPointers(verifier: Verifier, { pointers }: DataClauseRules): void {
  const { op } = verifier;
  if (!op.definition?.declares('varPtr')) return;
  const { length } = ['varPtr', 'accPtr'].filter((name) => op.optionalOperand(name));
  if (pointers === 'both' && length < 2) verifier.failPlain('must have both host and device pointers');
  if (length === 0) verifier.failPlain('must have either host or device pointer');
}

function verifyTypes(verifier: Verifier, { isPrivateCopy }: DataClauseRules, { checksVariableType }: Edition): void {
  const { op } = verifier;
  const host = op.optionalOperand('var')?.type;
  if (!host) return;
  if (
    checksVariableType &&
    heldType(op.attribute('varType')) === host &&
    implementsInterface(host, 'PointerLikeType')
  ) {
    verifier.failPlain('varType must capture the element type of var', {
      hint: `varType is the pointer type ${quoteType(host)} itself; give the type that it points to.`,
    });
  }
  const device = (op.results[0] ?? op.operand('accVar')).type;
  if (!isPrivateCopy && differ(host, device)) {
    verifier.failPlain('input and output types must match', {
      hint: `The host variable has type ${quoteType(host)}, and the device variable ${quoteType(device)}.`,
    });
  }
}

function verifyModifiers(verifier: Verifier, { modifiers: allowed }: DataClauseRules): void {
  const { op } = verifier;
  const written = op.enumKeyword('modifiers');
  if (written === undefined || written === 'none') return;
  if (!allowed)
    verifier.failPlain('no data clause modifiers are allowed', {
      hint: `This op has ${written.replaceAll('|', ', ')}.`,
    });
  const invalid = written.split('|').filter((modifier) => !allowed.includes(modifier));
  if (invalid.length === 0) return;
  // MLIR prints the group `always` before the single modifiers.
  invalid.sort((a, b) => Number(b === 'always') - Number(a === 'always'));
  verifier.failPlain(`invalid data clause modifiers: ${invalid.join(',')}`, {
    hint: `${op.name} takes ${allowed.join(', ')}.`,
  });
}

function verifyRecipe(verifier: Verifier, mnemonic: string, { recipe: need }: DataClauseRules): void {
  const { op } = verifier;
  if (need === 'unlessMappable' && implementsInterface(op.operand('var').type, 'MappableType') !== false) return;
  const reference = op.attribute('recipe');
  if (!reference) {
    verifier.fail(`recipe expected for ${mnemonic}`, {
      hint: `Add recipe(@name), naming an ${op.name}.recipe.`,
      since: 22,
    });
  }
  resolveRecipe(verifier, reference, mnemonic);
}
