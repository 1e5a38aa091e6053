"""One engine's scheduler. Between an arrival and a finish its batch does not change, so those steps are one sum."""

import math
from collections import deque
from collections.abc import MutableSequence
from heapq import heappop, heappush
from typing import NamedTuple

from gpusel.engine.simulation.demands import Demands
from gpusel.engine.simulation.step_table import StepTable
from gpusel.specs.deployment import OutputReserve

NOT_YET = -1.0


class Policy(NamedTuple):
    max_num_seqs: int
    max_num_batched_tokens: int  # of one attention group
    attention_dp: int
    room_bytes: float
    query_tokens: int  # of each decoding sequence in a step
    accepted_tokens: float
    prefill_first: bool
    reserve: OutputReserve
    # Of a prefill pool: the share of its steps' rate that it keeps up, and the host's time for each request.
    busy_share: float = 1.0
    host_s: float = 0.0


class Times(NamedTuple):
    """By request, in one pool."""

    ready_s: MutableSequence[float]  # when the scheduler can first see it
    admitted_s: MutableSequence[float]
    first_token_s: MutableSequence[float]
    finish_s: MutableSequence[float]


class Scheduler:
    def __init__(self, policy: Policy, table: StepTable, demands: Demands, times: Times) -> None:
        self.policy, self.table, self.demands, self.times = policy, table, demands, times
        self.now_s = 0.0
        self.step = 0  # decode steps so far
        self.waiting: deque[int] = deque()
        self.prefilling: list[int] = []
        self.running: dict[int, int] = {}  # the step at which each ends, in the order of admission
        self.endings: list[tuple[int, int]] = []  # the same as a heap, which also keeps those that were preempted
        self.finished: list[int] = []
        self.is_full = False  # until a request finishes
        # Sums over the running requests, and for bytes also over those being prefilled.
        self.read = self.read_growth = self.held_bytes = self.bytes_growth = self.final_bytes = 0.0
        self.preemptions = 0
        self.last_preemption_step = 0

    def run_until(self, until_s: float) -> None:
        """Runs every step that starts before then."""
        waiting, running = self.waiting, self.running
        while self.now_s < until_s:
            due_s = self._next_admission_s() if waiting else math.inf
            if self.prefilling or due_s <= self.now_s:
                self._step_with_prompts(may_admit=due_s <= self.now_s)
            elif running:
                self._decode_until(due_s if due_s < until_s else until_s)
            elif due_s < until_s:
                self.now_s = due_s
            else:
                return

    def next_change_s(self) -> float:
        """Unless more requests come, none will finish in a step that starts before this."""
        if self.prefilling:
            return self.now_s
        due_s = max(self._next_admission_s(), self.now_s) if self.waiting else math.inf
        if not self.running:
            return due_s
        return min(due_s, self.now_s + self._decoding_s(self._steps_to_next_change() - 1))

    def _next_admission_s(self) -> float:
        if self.is_full:
            return math.inf
        return self.times.ready_s[self.waiting[0]] + self.table.held_back_s[len(self.running)]

    def _step_with_prompts(self, may_admit: bool) -> None:
        policy, table, prefilling = self.policy, self.table, self.prefilling
        prompt_tokens, attention_s = self.demands.prompt_tokens, self.demands.attention_s
        decoding = 0 if policy.prefill_first else len(self.running)
        group_budget = policy.max_num_batched_tokens
        budget = group_budget * policy.attention_dp - decoding * policy.query_tokens

        tokens = scheduled = longest = 0
        all_attention_s = longest_attention_s = 0.0
        while tokens < budget and (scheduled < len(prefilling) or (may_admit and self._admit())):
            request = prefilling[scheduled]
            chunk = min(prompt_tokens[request], budget - tokens, group_budget)
            prompt_tokens[request] -= chunk
            all_attention_s += chunk * attention_s[request]
            if chunk > longest:
                longest, longest_attention_s = chunk, chunk * attention_s[request]
            tokens += chunk
            scheduled += 1
        if not tokens:
            if budget <= 0:
                self._decode(1)
            else:
                self._start_decoding()  # their prompts were taken in elsewhere
            return

        cost, stretch = table.prompts[decoding], table.stretch[tokens]
        step_s = cost.fixed_s[stretch] + cost.token_s[stretch] * tokens
        if policy.attention_dp == 1:
            step_s += all_attention_s
        else:
            # The group with the longest prompt sets the pace.
            step_s += max(longest - tokens / policy.attention_dp, 0) * table.uneven_token_s
            step_s += max(all_attention_s / policy.attention_dp, longest_attention_s)
        if policy.host_s:
            ending = sum(not prompt_tokens[request] for request in prefilling)
            step_s = math.hypot(step_s / policy.busy_share, ending * policy.host_s)
        self.now_s += step_s
        if decoding:
            self._decode(1)
        self._start_decoding()

    def _admit(self) -> bool:
        waiting, policy, demands = self.waiting, self.policy, self.demands
        if not waiting:
            return False
        request, sequences = waiting[0], len(self.running)
        # Prompts go early to make up the number that attention groups take in together.
        is_gathered = 0 < len(self.prefilling) < self.table.gathered[sequences]
        if self.times.ready_s[request] + (0 if is_gathered else self.table.held_back_s[sequences]) > self.now_s:
            return False
        final_bytes = demands.final_bytes[request]
        held_bytes = self.held_bytes + final_bytes - demands.steps[request] * demands.bytes_growth[request]
        needed_bytes = held_bytes
        if policy.reserve.first:
            needed_bytes += self._reserved_share() * (self.final_bytes + final_bytes - held_bytes)
        # One request always runs: those that no cache could hold were refused.
        admitted = sequences + len(self.prefilling)
        if admitted and (admitted >= policy.max_num_seqs or needed_bytes > policy.room_bytes):
            self.is_full = True
            return False
        self.prefilling.append(waiting.popleft())
        self.held_bytes = held_bytes
        self.final_bytes += final_bytes
        if self.times.admitted_s[request] == NOT_YET:
            self.times.admitted_s[request] = self.now_s
        return True

    def _reserved_share(self) -> float:
        reserve = self.policy.reserve
        settling = min((self.step - self.last_preemption_step) / reserve.steps, 1)
        return reserve.first + settling * (reserve.settled - reserve.first)

    def _start_decoding(self) -> None:
        demands, first_token_s = self.demands, self.times.first_token_s
        unfinished = []
        for request in self.prefilling:
            if demands.prompt_tokens[request]:
                unfinished.append(request)
                continue
            if first_token_s[request] == NOT_YET:
                first_token_s[request] = self.now_s
            steps, read_growth = demands.steps[request], demands.read_growth[request]
            self.read += demands.final_read[request] - steps * read_growth
            self.read_growth += read_growth
            self.bytes_growth += demands.bytes_growth[request]
            if steps:
                self.running[request] = self.step + steps
                heappush(self.endings, (self.step + steps, request))
            else:
                self._finish(request)
        self.prefilling = unfinished

    def _decode_until(self, until_s: float) -> None:
        """Up to the next finish or preemption, or the step that is under way at that time."""
        steps = self._steps_to_next_change()
        if until_s < math.inf:
            # Each step is a little longer than the last, so their sum is a quadratic.
            sequences, left_s = len(self.running), until_s - self.now_s
            cache_s = self.table.cache_s[sequences]
            slowing_s = cache_s * self.read_growth / 2
            first_s = self.table.decode_s[sequences] + cache_s * self.read - slowing_s
            to_then = 2 * left_s / (first_s + math.sqrt(abs(first_s * first_s + 4 * slowing_s * left_s)))
            if to_then < steps:
                steps = math.ceil(to_then)
        self._decode(steps)

    def _steps_to_next_change(self) -> int:
        steps = self.endings[0][0] - self.step
        spare_bytes = self.policy.room_bytes - self.held_bytes
        if steps * self.bytes_growth > spare_bytes and len(self.running) > 1:
            if self.bytes_growth <= 0:
                return 1
            return max(int(spare_bytes / self.bytes_growth), 0) + 1
        return steps

    def _decoding_s(self, steps: int) -> float:
        sequences = len(self.running)
        mean_read = self.read + self.read_growth * (steps - 1) / 2
        return steps * (self.table.decode_s[sequences] + self.table.cache_s[sequences] * mean_read)

    def _decode(self, steps: int) -> None:
        self.now_s += self._decoding_s(steps)
        self.step += steps
        self.read += steps * self.read_growth
        self.held_bytes += steps * self.bytes_growth
        endings, running = self.endings, self.running
        while endings and endings[0][0] <= self.step:
            end_step, request = heappop(endings)
            if running.get(request) == end_step:
                del running[request]
                self._finish(request)
        while self.held_bytes > self.policy.room_bytes and len(running) > 1:
            self._preempt()

    def _finish(self, request: int) -> None:
        demands = self.demands
        final_bytes = demands.final_bytes[request]
        self.read -= demands.final_read[request]
        self.read_growth -= demands.read_growth[request]
        self.held_bytes -= final_bytes
        self.bytes_growth -= demands.bytes_growth[request]
        self.final_bytes -= final_bytes
        self.times.finish_s[request] = self.now_s
        self.finished.append(request)
        self.is_full = False

    def _preempt(self) -> None:
        """The latest request gives up its cache, and recomputes it when there is room again."""
        request, end_step = self.running.popitem()
        demands, steps = self.demands, end_step - self.step
        self.read -= demands.final_read[request] - steps * demands.read_growth[request]
        self.read_growth -= demands.read_growth[request]
        self.held_bytes -= demands.final_bytes[request] - steps * demands.bytes_growth[request]
        self.bytes_growth -= demands.bytes_growth[request]
        self.final_bytes -= demands.final_bytes[request]
        # The last step of its recomputation makes a token.
        demands.steps[request] = steps - 1
        demands.prompt_tokens[request] = max(int(demands.own_tokens[request] - steps * self.policy.accepted_tokens), 1)
        self.waiting.appendleft(request)
        self.is_full = True
        self.preemptions += 1
        self.last_preemption_step = self.step
