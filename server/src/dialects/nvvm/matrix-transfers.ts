/** `ldmatrix` and `stmatrix`, which move matrices between shared memory and a warp's registers. */
import { I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { unsignedAttribute } from '../common/operands';
import { addressSpace, holdsFragment, keyword, resultType, SPACE, shapeAttribute } from './queries';

export function registerMatrixTransfers(dialect: DialectBuilder): void {
  dialect.releases(15, 21).op('nvvm.ldmatrix', { verify: verifyShapelessLoad });
  dialect.releases(19, 21).op('nvvm.stmatrix', {
    verify: (verifier) => verifyShapeless(verifier, verifier.op.operandGroup('sources').length),
  });
  dialect.releases(22).op('nvvm.ldmatrix', { verify: verifyLoad });
  dialect.releases(22).op('nvvm.stmatrix', { verify: verifyStore });
}

interface Form {
  readonly shape: string;
  readonly elements: readonly string[];
  /** Either layout where not given. */
  readonly layout?: string;
}

const COUNTS = [1, 2, 4];
const PADDED = ['b8x16.b4x16_p64', 'b8x16.b6x16_p32'];

const LOADS: readonly (Form & { readonly counts: readonly number[]; readonly registersEach: number })[] = [
  { shape: '8x8', elements: ['b16'], counts: COUNTS, registersEach: 1 },
  { shape: '8x16', elements: PADDED, layout: 'row', counts: COUNTS, registersEach: 1 },
  { shape: '16x16', elements: ['b8', ...PADDED], layout: 'col', counts: [1, 2], registersEach: 2 },
];

const STORES: readonly Form[] = [
  { shape: '8x8', elements: ['b16'] },
  { shape: '16x8', elements: ['b8'], layout: 'col' },
];

function verifyLoad(verifier: Verifier): void {
  const { op } = verifier;
  const form = formOf(verifier, LOADS);
  const count = unsignedAttribute(op, 'num');
  if (!form.counts.includes(count)) expectFor(verifier, form, 'num attribute', form.counts);
  verifyLayout(verifier, form);
  if (!form.elements.includes(keyword(op, 'eltType'))) expectFor(verifier, form, 'element type', form.elements);
  verifyRegisters(verifier, count * form.registersEach);
}

function verifyShapelessLoad(verifier: Verifier): void {
  const count = unsignedAttribute(verifier.op, 'num');
  verifyShapeless(verifier, count);
  verifyRegisters(verifier, count);
}

/** Without a `shape`, the op moves `count` matrices of 8x8. */
function verifyShapeless(verifier: Verifier, count: number): void {
  if (addressSpace(verifier.op, 'ptr') !== SPACE.shared) verifier.fail('expected source pointer in memory space 3');
  if (!COUNTS.includes(count)) verifier.fail(`expected num attribute to be ${alternatives(COUNTS)}`);
}

function verifyRegisters(verifier: Verifier, registers: number): void {
  const { op } = verifier;
  if (registers === 1) {
    if (resultType(op) !== I32) verifier.fail('expected destination type is i32');
  } else if (!holdsFragment(resultType(op), [registers, I32])) {
    verifier.fail(`expected destination type is a structure of ${registers} elements of type i32`);
  }
}

function verifyStore(verifier: Verifier): void {
  const { op } = verifier;
  if (!COUNTS.includes(op.operandGroup('sources').length)) {
    verifier.fail(`expected num attribute to be ${alternatives(COUNTS)}`, {
      hint: 'That is the number of values stored.',
    });
  }
  const form = formOf(verifier, STORES);
  const [element] = form.elements;
  if (keyword(op, 'eltType') !== element) expectFor(verifier, form, 'element type', [element.toUpperCase()]);
  verifyLayout(verifier, form);
}

function formOf<T extends Form>(verifier: Verifier, forms: readonly T[]): T {
  const { m, n } = shapeAttribute(verifier.op);
  return (
    forms.find(({ shape }) => shape === `${m}x${n}`) ??
    verifier.fail(`expected shape to be ${alternatives(forms.map(({ shape }) => shape))}`)
  );
}

function verifyLayout(verifier: Verifier, form: Form): void {
  if (form.layout && keyword(verifier.op, 'layout') !== form.layout) expectFor(verifier, form, 'layout', [form.layout]);
}

function expectFor(verifier: Verifier, form: Form, what: string, allowed: readonly (string | number)[]): never {
  return verifier.fail(`expected ${what} to be ${alternatives(allowed)} for ${form.shape} matrix`);
}

const alternatives = (choices: readonly (string | number)[]): string =>
  choices.join(', ').replace(/, (?!.*, )/, ' or ');
