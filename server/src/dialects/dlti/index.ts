/** The dlti dialect's attributes on ops. Only their kinds are checked: their bodies stay opaque. */
import type { RegisterDialect } from '../builder';

export const registerDlti: RegisterDialect = (dialect) => {
  for (const name of ['dlti.dl_spec', 'dlti.target_system_spec', 'dlti.map']) {
    dialect.discardableAttribute(name, (verifier, value) => {
      if (value.kind === 'opaque-attr' && !value.name.startsWith('dlti.')) return;
      if (!('name' in value) || value.name !== name)
        verifier.failPlain(`'${name}' is expected to be a #${name} attribute`);
    });
  }
};
