import { checkHazards } from '../support/hazards';

const R = '!fir.ref<!fir.array<8x!fir.logical<4>>>';
const L = '!fir.logical<4>';
const program = (inside, after, mark = '') => `
func.func private @_QPshow(${L})
func.func private @_QPtake(!fir.ref<${L}>)
func.func @_QPf(%arg: ${R}, %shape: !fir.shape<1>, %i: index) {
  %a:2 = hlfir.declare %arg(%shape) {uniq_name = "a"} : (${R}, !fir.shape<1>) -> (${R}, ${R})
  %d = acc.copyin varPtr(%a#0 : ${R}) -> ${R} {dataClause = #acc<data_clause acc_copy>} ${mark}
  acc.data dataOperands(%d : ${R}) {
    %b:2 = hlfir.declare %d(%shape) {uniq_name = "a"} : (${R}, !fir.shape<1>) -> (${R}, ${R})
    fir.do_loop %k = %i to %i step %i {
      %e = hlfir.designate %b#1 (%k) : (${R}, index) -> !fir.ref<${L}>
      ${inside}
    }
    acc.terminator
  }
  ${after}
  return
}`;
const SHOW = `%v = fir.load %e : !fir.ref<${L}>\nfir.call @_QPshow(%v) : (${L}) -> ()`;

describe("hazards in flang's output", () => {
  it('sees that only a loaded element is passed on', () => {
    checkHazards(program(SHOW, '', '// acc-unpaired-data'));
  });

  it('is silent where the address is passed on', () => {
    checkHazards(program(`fir.call @_QPtake(%e) : (!fir.ref<${L}>) -> ()`, ''));
  });

  it('finds a copy under the other name of a declaration', () => {
    const copy = `%p = acc.getdeviceptr varPtr(%a#1 : ${R}) -> ${R}\nacc.copyout accPtr(%p : ${R}) to varPtr(%a#1 : ${R})`;
    checkHazards(program(SHOW, copy));
  });
});
