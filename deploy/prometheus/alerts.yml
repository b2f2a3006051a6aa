groups:
  - name: zhanggui
    rules:
      - alert: ZhangguiDown
        expr: up{job="zhanggui"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: A machine is not answering.}

      - alert: StoreDown
        expr: min(zhanggui_store_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "The store is not answering, so nobody can chat or check out."}

      - alert: WorkOverdue
        expr: max(zhanggui_due_work_age_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Tickets, webhooks and timers are over a minute late."}

      - alert: SlowTurns
        # A healthy model may take seconds to read a message, so each answer excuses one slow turn.
        expr: |
          (
            sum(rate(zhanggui_turn_seconds_bucket{le="+Inf"}[5m]))
              - sum(rate(zhanggui_turn_seconds_bucket{le="1.6"}[5m]))
              - (sum(rate(zhanggui_model_calls_total{purpose="reply",outcome="ok"}[5m])) or vector(0))
          ) / sum(rate(zhanggui_turn_seconds_bucket{le="+Inf"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over one turn in twenty takes more than 1.6 seconds with no model to wait for.}

      - alert: AgentErrors
        expr: sum(increase(zhanggui_fallbacks_total{cause="agent_error"}[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "An agent raised, and a shopper got an apology. See the log."}

      - alert: ModelFailing
        expr: |
          sum(rate(zhanggui_fallbacks_total{cause!~"agent_error|guard"}[10m]))
            / sum(rate(zhanggui_turns_total[10m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Templates are standing in for the model in over a fifth of turns.}

      - alert: TemplatesRefused
        expr: sum(increase(zhanggui_stand_ins_total[1h])) > 10
        labels: {severity: warning}
        annotations: {summary: "The shop's own wording keeps failing. Run zhanggui check."}

      - alert: ShopChangesHeldBack
        expr: max by (kind) (zhanggui_shop_held_back) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Part of the shop folder is not being served. See the desk or GET /v1/shop.}

      - alert: SampleRatioMismatch
        expr: max by (experiment) (zhanggui_experiment_sample_ratio_alarm{traffic="real"}) == 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: An experiment's buyers are not split as its weights say.}

      - alert: ClaimsReplanning
        expr: |
          100 * sum by (kind) (increase(zhanggui_claims_total{event="replanned"}[1d]))
            / clamp_min(sum by (kind) (increase(zhanggui_claims_total{event="opened"}[1d])), 1) > 15
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Claims are going back to clause matching over 15 times in 100.}
