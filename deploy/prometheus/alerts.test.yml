# Each alert stays quiet on healthy series, and fires on sick ones: promtool test rules alerts.test.yml
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="zhanggui"}', values: 1 0 1x8 0x5}
    alert_rule_test:
      - {alertname: ZhangguiDown, eval_time: 2m}
      - {alertname: ZhangguiDown, eval_time: 11m}
      - alertname: ZhangguiDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {job: zhanggui, severity: critical}
            exp_annotations: {summary: A machine is not answering.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_store_up{instance="a"}', values: 1x15}
      - {series: 'zhanggui_store_up{instance="b"}', values: 1x9 0x5}
    alert_rule_test:
      - {alertname: StoreDown, eval_time: 9m}
      - alertname: StoreDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 'The store is not answering, so nobody can chat or check out.'}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_due_work_age_seconds', values: 5x9 90+60x10}
    alert_rule_test:
      - {alertname: WorkOverdue, eval_time: 9m}
      - {alertname: WorkOverdue, eval_time: 12m}
      - alertname: WorkOverdue
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 'Tickets, webhooks and timers are over a minute late.'}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_turn_seconds_bucket{le="1.6"}', values: 0+99x20 2060+80x20}
      - {series: 'zhanggui_turn_seconds_bucket{le="2.5"}', values: 0+100x41}
      - {series: 'zhanggui_turn_seconds_bucket{le="+Inf"}', values: 0+100x41}
    alert_rule_test:
      - {alertname: SlowTurns, eval_time: 20m}
      - alertname: SlowTurns
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over one turn in twenty takes more than 1.6 seconds with no model to wait for.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_turn_seconds_bucket{le="1.6"}', values: 0+40x30}
      - {series: 'zhanggui_turn_seconds_bucket{le="+Inf"}', values: 0+100x30}
      - {series: 'zhanggui_model_calls_total{purpose="reply",outcome="ok"}', values: 0+60x30}
    alert_rule_test:
      - {alertname: SlowTurns, eval_time: 30m}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_fallbacks_total{cause="agent_error"}', values: 0x9 1x20}
      - {series: 'zhanggui_fallbacks_total{cause="deadline"}', values: 0+5x30}
    alert_rule_test:
      - {alertname: AgentErrors, eval_time: 9m}
      - {alertname: AgentErrors, eval_time: 25m}
      - alertname: AgentErrors
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 'An agent raised, and a shopper got an apology. See the log.'}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_turns_total', values: 0+100x50}
      - {series: 'zhanggui_fallbacks_total{cause="guard"}', values: 0+40x50}
      - {series: 'zhanggui_fallbacks_total{cause="breaker_open"}', values: 0+5x25 175+50x24}
    alert_rule_test:
      - {alertname: ModelFailing, eval_time: 25m}
      - alertname: ModelFailing
        eval_time: 48m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Templates are standing in for the model in over a fifth of turns.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_stand_ins_total{stage="rewrite"}', values: 0x5 3x14 5+2x10}
    alert_rule_test:
      - {alertname: TemplatesRefused, eval_time: 19m}
      - alertname: TemplatesRefused
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The shop's own wording keeps failing. Run zhanggui check.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_shop_held_back{kind="price_cuts"}', values: 0x4 3x5 0x30}
      - {series: 'zhanggui_shop_held_back{kind="paused_offers"}', values: 0x19 1x20}
    alert_rule_test:
      - {alertname: ShopChangesHeldBack, eval_time: 25m}
      - alertname: ShopChangesHeldBack
        eval_time: 36m
        exp_alerts:
          - exp_labels: {kind: paused_offers, severity: warning}
            exp_annotations: {summary: Part of the shop folder is not being served. See the desk or GET /v1/shop.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_experiment_sample_ratio_alarm{experiment="a",traffic="real"}', values: 0x19 1x20}
      - {series: 'zhanggui_experiment_sample_ratio_alarm{experiment="a",traffic="simulated"}', values: 1x40}
    alert_rule_test:
      - {alertname: SampleRatioMismatch, eval_time: 19m}
      - {alertname: SampleRatioMismatch, eval_time: 25m}
      - alertname: SampleRatioMismatch
        eval_time: 36m
        exp_alerts:
          - exp_labels: {experiment: a, severity: warning}
            exp_annotations: {summary: An experiment's buyers are not split as its weights say.}

  - interval: 1m
    input_series:
      - {series: 'zhanggui_claims_total{kind="carrier",event="opened"}', values: 0+100x30}
      - {series: 'zhanggui_claims_total{kind="carrier",event="replanned"}', values: 0+16x30}
      - {series: 'zhanggui_claims_total{kind="price_protection",event="opened"}', values: 0+100x30}
      - {series: 'zhanggui_claims_total{kind="price_protection",event="replanned"}', values: 0+14x30}
    alert_rule_test:
      - alertname: ClaimsReplanning
        eval_time: 30m
        exp_alerts:
          - exp_labels: {kind: carrier, severity: warning}
            exp_annotations: {summary: Claims are going back to clause matching over 15 times in 100.}
