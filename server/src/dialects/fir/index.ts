/** flang's FIR dialect. */
import type { DialectBuilder } from '../builder';
import { registerTypes } from './type-syntax';

export function registerFir(dialect: DialectBuilder): void {
  registerTypes(dialect.releases(22));
}
