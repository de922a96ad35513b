/** Correct kernels as people write them, with the places where people go wrong. See `twins` for the marks. */
import { kernel } from './write';

export const SAMPLES = {
  'bitonic sort': kernel(
    { threads: [32], global: { data: '32xf32' }, shared: { keys: '32xf32' } },
    `
    %v = memref.load %data[%tx]
    memref.store %v, %keys[%tx]
    gpu.barrier
    scf.for %stage = %c1 to «%c6¦%c7¦index-out-of-bounds» step %c1 {
      scf.for %pass = %c0 to %stage step %c1 {
        %left = arith.subi %stage, %pass
        %twice = arith.shli %c1, %left
        %gap = arith.shrui %twice, %c1
        %partner = arith.xori %tx, %gap
        %leads = arith.cmpi «ugt¦ne¦workgroup-race», %partner, %tx
        scf.if %leads {
          %a = memref.load %keys[%tx]
          %b = memref.load %keys[%partner]
          %low = arith.minimumf %a, %b
          %high = arith.maximumf %a, %b
          memref.store %low, %keys[%tx]
          memref.store %high, %keys[%partner]
        }
        gpu.barrier
      }
    }
    %r = memref.load %keys[%tx]
    memref.store %r, %data[%tx]`,
  ),
  'butterflies in i32, in scf.while': kernel(
    { threads: [32], isInline: true, global: { data: '64xf32' }, shared: { wave: '64xf32' } },
    `
    %t = arith.index_cast %tx : index to i32
    %at = arith.muli %tx, %c2
    %pair = vector.load %data[%at] : !data, vector<2xf32>
    vector.store %pair, %wave[«%at¦%tx¦workgroup-race»] : !wave, vector<2xf32>
    %last = scf.while (%span = %i1) : (i32) -> i32 {
      %more = arith.cmpi «slt¦sle¦index-out-of-bounds», %span, %i64 : i32
      scf.condition(%more) %span : i32
    } do {
    ^round(%half: i32):
      gpu.barrier
      %low = arith.remsi %t, %half : i32
      %double = arith.shli %t, %i1 : i32
      %first = arith.subi %double, %low : i32
      %second = arith.addi %first, %half : i32
      %p = arith.index_cast %first : i32 to index
      %q = arith.index_cast %second : i32 to index
      %a = memref.load %wave[%p]
      %b = memref.load %wave[%q]
      %sum = arith.addf %a, %b
      %difference = arith.subf %a, %b
      memref.store %sum, %wave[%p]
      memref.store %difference, %wave[%q]
      %next = arith.muli %half, %i2 : i32
      scf.yield %next : i32
    }`,
  ),
  'a stencil with a halo': kernel(
    { threads: [32], blocks: [5], global: { src: '162xf32', dst: '160xf32' }, shared: { line: '34xf32' } },
    `
    %g = gpu.global_id x
    %v = memref.load %src[%g]
    memref.store %v, %line[%tx]
    %edge = arith.cmpi ult, %tx, «%c2¦%c1¦uninitialized-read»
    scf.if %edge {
      %far = arith.addi %g, «%c32¦%c33¦index-out-of-bounds»
      %slot = arith.addi %tx, %c32
      %h = memref.load %src[%far]
      memref.store %h, %line[%slot]
    }
    gpu.barrier
    %sum = affine.for %k = 0 to «3¦4¦index-out-of-bounds» iter_args(%s = %zero) -> f32 {
      %e = affine.load %line[%k + symbol(%tx)]
      %n = arith.addf %s, %e
      affine.yield %n : f32
    }
    memref.store %sum, %dst[«%g¦%tx¦global-race»]`,
  ),
  'a tree of sums in blocks': kernel(
    { threads: [64], blocks: [3], global: { src: '3x64xf32', dst: '3xf32' }, shared: { part: '64xf32' } },
    `
    %v = memref.load %src[%bx, %tx]
    memref.store %v, %part[%tx]
    cf.br ^head(«%c32¦%c64¦index-out-of-bounds» : index)
  ^head(%half: index):
    gpu.barrier
    %works = arith.cmpi «ult¦ule¦workgroup-race», %tx, %half
    cf.cond_br %works, ^add, ^next
  ^add:
    %other = arith.addi %tx, %half
    %a = memref.load %part[%tx]
    %b = memref.load %part[%other]
    %s = arith.addf %a, %b
    memref.store %s, %part[%tx]
    cf.br ^next
  ^next:
    %less = arith.shrui %half, %c1
    %more = arith.cmpi ne, %less, %c0
    cf.cond_br %more, ^head(%less : index), ^done
  ^done:
    %first = arith.cmpi eq, %tx, %c0
    cf.cond_br %first, ^write, ^exit
  ^write:
    %r = memref.load %part[%c0]
    memref.store %r, %dst[«%bx¦%c0¦global-race»]
    cf.br ^exit
  ^exit:`,
  ),
  'softmax with shuffles and a device function': kernel(
    {
      threads: [64],
      blocks: [2],
      global: { rows: '2x64xf32' },
      shared: { slots: '2xf32' },
      functions: `func.func @total(%x: f32, %slots: !slots) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %width = arith.constant 32 : i32
    %gap = arith.constant 16 : i32
    %t = gpu.thread_id x
    %y, %valid = gpu.shuffle xor %x, %gap, %width : f32
    %lane = arith.remui %t, %c32
    %warp = arith.divui %t, %c32
    %leads = arith.cmpi eq, «%lane¦%t¦uninitialized-read», %c0
    scf.if %leads {
      memref.store %y, %slots[«%warp¦%t¦index-out-of-bounds»]
    }
    gpu.barrier
    %a = memref.load %slots[%c0]
    %b = memref.load %slots[%c1]
    gpu.barrier
    %s = arith.addf %a, %b
    return %s : f32
  }`,
    },
    `
    %v = memref.load %rows[%bx, %tx]
    %top = func.call @total(%v, %slots) : (f32, !slots) -> f32
    %d = arith.subf %v, %top
    %e = math.exp %d : f32
    %sum = func.call @total(%e, %slots) : (f32, !slots) -> f32
    %r = arith.divf %e, %sum
    memref.store %r, %rows[«%bx¦%by¦global-race», %tx]`,
  ),
  'double buffering with async copies': kernel(
    { threads: [32], global: { src: '9x128xf32', dst: '32xf32' }, shared: { stages: '2x128xf32' } },
    `
    %at = arith.muli %tx, %c4
    %first = nvgpu.device_async_copy %src[%c0, %at], %stages[%c0, %at], «4¦2¦uninitialized-read» : !src to !stages
    %opening = nvgpu.device_async_create_group %first
    scf.for %k = %c0 to «%c8¦%c9¦index-out-of-bounds» step %c1 {
      %next = arith.addi %k, %c1
      %fill = arith.remui «%next¦%k¦workgroup-race», %c2
      %use = arith.andi %k, %c1
      %copy = nvgpu.device_async_copy %src[%next, %at], %stages[%fill, %at], 4 : !src to !stages
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group {numGroups = «1¦2¦workgroup-race» : i32}
      gpu.barrier
      %v = memref.load %stages[%use, %tx]
      memref.store %v, %dst[%tx]
      gpu.barrier
    }`,
  ),
  'a histogram with atomics': kernel(
    { threads: [64], blocks: [4], isInline: true, global: { bins: '16xi32' }, shared: { local: '16xi32' } },
    `
    %clears = arith.cmpi ult, %tx, «%c16¦%c8¦uninitialized-read»
    scf.if %clears {
      memref.store %i0, %local[%tx]
    }
    gpu.barrier
    %bin = arith.andi %tx, «%c15¦%c31¦index-out-of-bounds»
    %old = memref.atomic_rmw addi %i1, %local[%bin] : (i32, !local) -> i32
    gpu.barrier
    %adds = arith.cmpi ult, %tx, %c16
    scf.if %adds {
      %n = memref.load %local[%tx]
      «%was = memref.atomic_rmw addi %n, %bins[%tx] : (i32, !bins) -> i32¦%was = memref.load %bins[%tx] : !bins
      %now = arith.addi %was, %n : i32
      memref.store %now, %bins[%tx] : !bins¦global-race»
    }`,
  ),
  'views of dynamic shared memory': kernel(
    { threads: [8, 8], bytes: 512, global: { data: '8x8xf32' } },
    `
    %raw = gpu.dynamic_shared_memory : memref<?xi8, #shared>
    %a = memref.view %raw[«%c0¦%c4¦workgroup-race»][] : memref<?xi8, #shared> to memref<8x8xf32, #shared>
    %b = memref.view %raw[«%c256¦%c260¦index-out-of-bounds»][] : memref<?xi8, #shared> to memref<64xf32, #shared>
    %square = memref.expand_shape %b [[0, 1]] output_shape [8, 8] : memref<64xf32, #shared> into memref<8x8xf32, #shared>
    %flat = memref.collapse_shape %a [[0, 1]] : memref<8x8xf32, #shared> into memref<64xf32, #shared>
    %n = affine.apply affine_map<(x, y) -> (y * «8¦7¦workgroup-race» + x)>(%tx, %ty)
    %v = memref.load %data[%ty, %tx]
    memref.store %v, %flat[%n] : memref<64xf32, #shared>
    gpu.barrier
    %w = memref.load %a[%tx, %ty] : memref<8x8xf32, #shared>
    memref.store %w, %square[%ty, %tx] : memref<8x8xf32, #shared>
    gpu.barrier
    %r = memref.load %square[%tx, %ty] : memref<8x8xf32, #shared>
    memref.store %r, %data[%ty, %tx]`,
  ),
  'rows as subviews, with a masked tail': kernel(
    { threads: [16], blocks: [6], isInline: true, global: { image: '6x62xf32' } },
    `
    %row = memref.subview %image[«%bx¦%by¦global-race», 0] [1, 62] [1, 1] : !image to memref<62xf32, strided<[1], offset: ?>>
    %at = arith.muli %tx, «%c4¦%c3¦global-race»
    %left = arith.subi «%c62¦%c64¦index-out-of-bounds», %at
    %mask = vector.create_mask %left : vector<4xi1>
    %v = vector.transfer_read %row[%at], %zero {in_bounds = [«false¦true¦index-out-of-bounds»]} : memref<62xf32, strided<[1], offset: ?>>, vector<4xf32>
    %w = arith.mulf %v, %v : vector<4xf32>
    vector.maskedstore %row[%at], %mask, %w : memref<62xf32, strided<[1], offset: ?>>, vector<4xi1>, vector<4xf32>`,
  ),
  'a scan between two buffers': kernel(
    { threads: [32], global: { data: '32xf32' }, shared: { ping: '32xf32', pong: '32xf32' } },
    `
    %v = memref.load %data[%tx]
    memref.store %v, %ping[%tx]
    %out:2 = scf.for %k = %c0 to %c5 step %c1 iter_args(%from = %ping, %to = «%pong¦%ping¦workgroup-race») -> (!ping, !ping) {
      gpu.barrier
      %gap = arith.shli %c1, %k
      %has = arith.cmpi «uge¦ne¦index-out-of-bounds», %tx, %gap
      %back = arith.subi %tx, %gap
      %at = arith.select %has, %back, %tx
      %a = memref.load %from[%at] : !ping
      %b = memref.load %from[%tx] : !ping
      %s = arith.addf %a, %b
      memref.store %s, %to[%tx] : !ping
      scf.yield %to, %from : !ping, !ping
    }
    %r = memref.load %out#0[%tx] : !ping
    memref.store %r, %data[%tx]`,
  ),
  'a matmul with private sums': kernel(
    {
      threads: [8, 4],
      blocks: [2],
      global: { a: '8x16xf32', b: '16x16xf32', out: '8x16xf32' },
      shared: { tile: '8x8xf32' },
    },
    `
    %sums = memref.alloca() : memref<2xf32>
    affine.for %r = 0 to «2¦1¦uninitialized-read» {
      affine.store %zero, %sums[%r] : memref<2xf32>
    }
    affine.for %base = 0 to «16¦17¦index-out-of-bounds» step 8 {
      affine.for %r = 0 to «8¦4¦uninitialized-read» step 4 {
        %v = affine.load %b[%base + %r + symbol(%ty), symbol(%bx) * 8 + symbol(%tx)]
        affine.store %v, %tile[%r + symbol(%ty), symbol(%tx)]
      }
      gpu.barrier
      affine.for %k = 0 to 8 {
        affine.for %r = 0 to 2 {
          %x = affine.load %a[symbol(%ty) * 2 + %r, %base + %k]
          %y = affine.load %tile[%k, symbol(%tx)]
          %s = affine.load %sums[%r] : memref<2xf32>
          %n = math.fma %x, %y, %s : f32
          affine.store %n, %sums[%r] : memref<2xf32>
        }
      }
      gpu.barrier
    }
    affine.for %r = 0 to 2 {
      %s = affine.load %sums[%r] : memref<2xf32>
      affine.store %s, %out[symbol(%ty) * 2 + %r, symbol(%bx) * «8¦7¦global-race» + symbol(%tx)]
    }`,
  ),
};
