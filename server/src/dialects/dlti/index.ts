/** The dlti dialect, whose attributes describe a target's data layout. */
import type { VerifyDiscardable } from '../../semantics/verifier';
import type { DialectBuilder, RegisterDialect } from '../builder';
import { verifyDataLayout } from './data-layout';
import { registerEntries } from './entries';

export const registerDlti: RegisterDialect = (dialect) => {
  registerEntries(dialect);
  registerOnOps(dialect, 'dlti.dl_spec');
  registerOnOps(dialect.releases(19), 'dlti.dl_spec', (verifier, spec) => verifyDataLayout(verifier, spec, false));
  registerOnOps(dialect.releases(21), 'dlti.dl_spec', (verifier, spec) => verifyDataLayout(verifier, spec, true));
  registerOnOps(dialect.releases(19), 'dlti.target_system_spec');
  registerOnOps(dialect.releases(20), 'dlti.map');
  dialect.discardableAttribute('dlti.*', (verifier, _value, name) => {
    verifier.failPlain(`attribute '${name}' not supported by dialect`, {
      code: 'invalid-attribute',
      hint: 'A data layout goes under the name dlti.dl_spec.',
    });
  });
};

/** An op holds each of these attributes under the attribute's own name. */
function registerOnOps(dialect: DialectBuilder, name: string, verify?: VerifyDiscardable): void {
  dialect.discardableAttribute(name, (verifier, value) => {
    if (value.kind === 'opaque-attr' && !value.name.startsWith('dlti.')) return;
    if (!('name' in value) || value.name !== name)
      verifier.failPlain(`'${name}' is expected to be a #${name} attribute`);
    verify?.(verifier, value, name);
  });
}
