/** `builtin.module`, the `func` of LLVM 13 and 14, and `builtin.unrealized_conversion_cast`. */

import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { parseFunction, verifyWrittenBody } from '../common/function-syntax';
import { LOWERING_CAST } from '../common/integer-ops';

export function registerBuiltin(dialect: DialectBuilder): void {
  dialect.op('builtin.unrealized_conversion_cast', LOWERING_CAST);
  dialect.hasEveryRule();
  dialect.op('builtin.func', { parse: parseFunction, verify: verifyWrittenBody });
  dialect.op('builtin.module', { verify: verifyModule });
  dialect.op('builtin.unrealized_conversion_cast', { verify: verifyCast });
}

function verifyModule(verifier: Verifier): void {
  const [unprefixed] = verifier.op.attributes
    .map(({ name }) => name)
    .filter((name) => !name.includes('.') && name !== 'sym_name' && name !== 'sym_visibility')
    .sort();
  if (unprefixed !== undefined) {
    verifier.fail(`can only contain attributes with dialect-prefixed names, found: '${unprefixed}'`, {
      code: 'invalid-attribute',
    });
  }
  const layouts = verifier.op.attributes.filter(({ value }) => 'name' in value && value.name === 'dlti.dl_spec');
  if (layouts.length > 1) {
    verifier.fail('expects at most one data layout attribute', {
      code: 'invalid-attribute',
      notes: layouts
        .slice(0, 2)
        .map(({ name }) => ({ at: verifier.op, message: `'${name}' is a data layout attribute`, isUpstream: true })),
    });
  }
}

function verifyCast(verifier: Verifier): void {
  if (verifier.op.results.length === 0) verifier.fail('expected at least one result for cast operation');
}
