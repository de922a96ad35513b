// Preloaded to plant bugs in the built program: looking up a key that ends in `faulty` throws.
const { get } = Map.prototype;

Map.prototype.get = function (key) {
  if (typeof key === 'string' && key.endsWith('faulty')) throw new Error('planted');
  if (key === 'untitled:stray') void Promise.reject(new Error('planted'));
  return get.call(this, key);
};
