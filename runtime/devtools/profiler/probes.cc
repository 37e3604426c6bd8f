// The profiler's part in each crossing.
#include "runtime/devtools/profiler/profiler.h"

namespace zmeta::profiler {

[[gnu::always_inline]] inline void Profiler::PassBoundary(RowId field) {
  if (--boundaries_left_ == 0 || owed_.is_due.load(std::memory_order_relaxed)) [[unlikely]] {
    HandleBoundary(field);
  }
}

[[gnu::noinline]] void Profiler::HandleBoundary(RowId field) noexcept {
  if (session_ == nullptr) return;
  const uint64_t csharp_bytes = ReadMeterIfDue();
  if (csharp_bytes != 0 || owed_.is_due) Sample({.extra_innermost = field}, csharp_bytes);
}

uint64_t Profiler::ReadMeterIfDue() {
  if (boundaries_left_ != 0) return 0;
  const CSharpMeter::Reading reading = session_->meter.Read();
  boundaries_left_ = reading.boundaries;
  return reading.bytes;
}

// Turning the exception into a Lua error is still to come, and costs more than most calls.
[[gnu::noinline]] void Profiler::NoteFailure(RowId member) noexcept {
  if (session_ == nullptr) return;
  failed_member_ = member;
  session_->ticker->AskForSample(*running_thread_);
}

bool Profiler::CallThroughProbe(const host::Callee& callee, void** arguments, void* result) {
  auto& probe = *static_cast<CallProbe*>(reinterpret_cast<const PreparedCall&>(callee).watch);
  Profiler& self = probe.profiler;
  ++probe.uses;
  const Crossing crossing{&probe, vm::CallFrame::InnermostOf(*self.running_thread_),
                          self.crossing_};
  self.crossing_ = &crossing;
  const bool succeeded = probe.entry(callee, arguments, result);
  self.PassBoundary();
  self.crossing_ = crossing.outer;
  if (!succeeded) [[unlikely]]
    self.NoteFailure(probe.row);
  return succeeded;
}

template <typename Access, auto kStep>
[[gnu::always_inline]] inline void Profiler::AccessThroughProbe(Access access, FieldProbe* probe) {
  const uint64_t uses = probe->uses;
  access.EndWith(probe->*kStep);
  if (probe->uses == uses) ++probe->uses;
  probe->profiler->PassBoundary(probe->row);
}

void Profiler::NoteEntry(lua_State* L, vm::Slot value) noexcept {
  if (vm::Code(value).identity() != last_entered_) [[unlikely]]
    return NoteOtherEntry(L, value);
  if (!value.is_nil()) ++session_->profile.rows[last_entered_row_].crossings;
  // What C# has allocated before it enters an idle state is not the scripts' doing.
  if (!vm::CallFrame::InnermostOf(*running_thread_).exists()) session_->meter.NoteIdle();
  PassBoundary();
}

[[gnu::noinline]] void Profiler::NoteOtherEntry(lua_State* L, vm::Slot value) noexcept {
  FindEnteredRow(vm::Code(value));
  NoteEntry(L, value);
}

void Profiler::FindEnteredRow(vm::Code code) noexcept {
  last_entered_ = code.identity();
  try {
    last_entered_row_ = code.exists() ? session_->finder.OfCode(code) : Profile::kHeldTables;
  } catch (const std::bad_alloc&) {
    last_entered_row_ = Profile::kOtherFunctions;
  }
}

void Profiler::Watch(PreparedCall& call) {
  if (call.watch == nullptr)
    call.watch = &call_probes_.emplace_back(CallProbe{*this, call.callee.entry});
  static_cast<CallProbe*>(call.watch)->row = session_->finder.OfCall(call);
  call.callee.entry = CallThroughProbe;
}

void Profiler::WatchField(lua::FieldAccessor& field) {
  FieldProbe& probe = field_probes_[&field];
  probe.profiler = this;
  probe.row = session_->finder.OfMember(field.member());
  probe.uses = 0;
  field.BeginWatch(
      probe, vm::Reading::StepOf<AccessThroughProbe<vm::Reading, &FieldProbe::read>>(&probe),
      vm::Writing::StepOf<AccessThroughProbe<vm::Writing, &FieldProbe::write>>(&probe));
}

// This also moves the counts into the profile.
void Profiler::RemoveProbes() {
  Profile& profile = session_->profile;
  for (const Row& row : profile.rows) profile.to_lua += row.crossings;
  const auto collect = [&](auto& probe) {
    if (probe.uses != 0) profile.rows[probe.row].crossings += probe.uses;
    profile.to_csharp += std::exchange(probe.uses, 0);
  };
  environment_.binder.watcher = nullptr;
  for (PreparedCall* call = environment_.binder.newest_call; call; call = call->earlier) {
    if (call->callee.entry != CallThroughProbe) continue;
    auto& probe = *static_cast<CallProbe*>(call->watch);
    call->callee.entry = probe.entry;
    collect(probe);
  }
  for (auto& [field, probe] : field_probes_) {
    if (field->EndWatch()) collect(probe);
  }
}

}  // namespace zmeta::profiler
