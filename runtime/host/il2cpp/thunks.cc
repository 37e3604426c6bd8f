#include "runtime/host/il2cpp/thunks.h"

#include <optional>
#include <utility>

#include "runtime/host/il2cpp/delegates.h"
#include "runtime/host/il2cpp/exceptions.h"

namespace zmeta::host::il2cpp {
namespace {

// The argument types that C tells apart. It passes a narrower integer as an int32, and a Callee's
// arguments are extended already.
enum class Passing { kWord, kInt32, kFloat, kDouble };

std::optional<Passing> PassingOf(Storage storage) {
  switch (storage) {
    case Storage::kInt8:
    case Storage::kUInt8:
    case Storage::kInt16:
    case Storage::kUInt16:
    case Storage::kInt32:
      return Passing::kInt32;
    case Storage::kInt64:
      if (sizeof(void*) != sizeof(int64_t)) return std::nullopt;
      return Passing::kWord;
    case Storage::kNativeInt:
    case Storage::kAddress:
      return Passing::kWord;
    case Storage::kFloat:
      return Passing::kFloat;
    case Storage::kDouble:
      return Passing::kDouble;
    default:
      return std::nullopt;
  }
}

template <typename Result, typename Positions, typename... Values>
struct Thunk;

template <typename Result, size_t... Position, typename... Values>
struct Thunk<Result, std::index_sequence<Position...>, Values...> {
  static void Call(const Callee& self, [[maybe_unused]] void** arguments,
                   [[maybe_unused]] void* result) {
    const auto code = reinterpret_cast<Result (*)(Values..., Method*)>(self.code);
    if constexpr (std::is_void_v<Result>) {
      code(Load<Values>(arguments[Position])..., self.method);
    } else {
      Store(result, code(Load<Values>(arguments[Position])..., self.method));
    }
  }
};

template <typename Result, typename... Values>
struct ThunkOf {
  static constexpr Guarded kFunction =
      Thunk<Result, std::index_sequence_for<Values...>, Values...>::Call;
};

// The other direction: the code of a delegate into a script. The first value is its target.
template <typename Result, typename... Values>
struct EntryOf {
  static constexpr Code kFunction = nullptr;
};
template <typename Result, typename... Values>
struct EntryOf<Result, void*, Values...> {
  static Result Enter(void* target, Values... values, const MethodInfo* /*method*/) {
    std::array<void*, 1 + sizeof...(Values)> arguments{&target, &values...};
    uint64_t result = 0;
    RunCallback(arguments.data(), &result);
    if constexpr (!std::is_void_v<Result>) return Load<Result>(&result);
  }
  static constexpr auto kFunction = Enter;
};

// `Values` are chosen, and `count` of `Scalar` follow them.
template <template <typename...> class Maker, typename Result, typename Scalar, typename... Values>
Code AppendScalars(size_t count) {
  if (count == 0) return reinterpret_cast<Code>(Maker<Result, Values...>::kFunction);
  if constexpr (sizeof...(Values) < kMaxThunkValues) {
    return AppendScalars<Maker, Result, Scalar, Values..., Scalar>(count - 1);
  }
  return nullptr;
}

struct Shape {
  size_t words = 0;
  size_t scalars = 0;
  Passing scalar = Passing::kInt32;
};

template <template <typename...> class Maker, typename Result, typename... Words>
Code AppendWords(const Shape& shape) {
  if constexpr (sizeof...(Words) < kMaxThunkValues) {
    if (sizeof...(Words) < shape.words) return AppendWords<Maker, Result, Words..., void*>(shape);
  }
  if (shape.scalar == Passing::kFloat)
    return AppendScalars<Maker, Result, float, Words...>(shape.scalars);
  if (shape.scalar == Passing::kDouble)
    return AppendScalars<Maker, Result, double, Words...>(shape.scalars);
  return AppendScalars<Maker, Result, int32_t, Words...>(shape.scalars);
}

std::optional<Shape> ShapeOf(std::span<const Storage> values) {
  if (values.size() > kMaxThunkValues) return std::nullopt;
  Shape shape;
  for (const Storage value : values) {
    const std::optional<Passing> passing = PassingOf(value);
    if (!passing || (shape.scalars > 0 && passing != shape.scalar)) return std::nullopt;
    if (passing == Passing::kWord) {
      ++shape.words;
    } else {
      shape.scalar = *passing;
      ++shape.scalars;
    }
  }
  return shape;
}

template <template <typename...> class Maker>
Code ChooseByShape(Storage result, std::span<const Storage> values) {
  const std::optional<Shape> shape = ShapeOf(values);
  if (!shape) return nullptr;
  // A narrow result leaves the rest of its register undefined, so its width matters.
  switch (result) {
    case Storage::kVoid:
      return AppendWords<Maker, void>(*shape);
    case Storage::kInt8:
    case Storage::kUInt8:
      return AppendWords<Maker, uint8_t>(*shape);
    case Storage::kInt32:
      return AppendWords<Maker, int32_t>(*shape);
    case Storage::kFloat:
      return AppendWords<Maker, float>(*shape);
    case Storage::kDouble:
      return AppendWords<Maker, double>(*shape);
    default:
      return PassingOf(result) == Passing::kWord ? AppendWords<Maker, void*>(*shape) : nullptr;
  }
}

}  // namespace

Guarded ChooseThunk(Storage result, std::span<const Storage> values) {
  return reinterpret_cast<Guarded>(ChooseByShape<ThunkOf>(result, values));
}

Code ChooseCompiledEntry(Storage result, std::span<const Storage> values) {
  // An entry that returns a uint8_t would not extend the sign, and the typed entry does.
  return result == Storage::kInt8 ? nullptr : ChooseByShape<EntryOf>(result, values);
}

}  // namespace zmeta::host::il2cpp
