// y = a * x + y, offloaded with OpenACC.
func.func @saxpy(%a: f32, %x: memref<1024xf32>, %y: memref<1024xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 1024 : index
  %device_x = acc.copyin varPtr(%x : memref<1024xf32>) -> memref<1024xf32>
  %device_y = acc.copyin varPtr(%y : memref<1024xf32>) -> memref<1024xf32> {dataClause = #acc<data_clause acc_copy>}
  acc.parallel dataOperands(%device_x, %device_y : memref<1024xf32>, memref<1024xf32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%size : index) step (%c1 : index) {
      %xi = memref.load %device_x[%i] : memref<1024xf32>
      %yi = memref.load %device_y[%i] : memref<1024xf32>
      %result = math.fma %a, %xi, %yi : f32
      memref.store %result, %device_y[%i] : memref<1024xf32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%device_y : memref<1024xf32>) to varPtr(%y : memref<1024xf32>) {dataClause = #acc<data_clause acc_copy>}
  acc.delete accPtr(%device_x : memref<1024xf32>) {dataClause = #acc<data_clause acc_copyin>}
  return
}
