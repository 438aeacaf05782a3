groups:
  - name: sluice
    rules:
      # A deployment may do without any service, so this is about those that have run in the last day.
      - alert: SluiceServiceDown
        expr: >-
          (max by (service) (max_over_time(sluice_services_alive[1d]))
          unless max by (service) (sluice_services_alive) > 0)
          or absent(sluice_database_up)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ or $labels.service "Sluice" }} has no live process.'
          description: 'Read its log, and run "sluice doctor" with its variables.'
      - alert: SluiceWorkUnattended
        expr: max by (service) (sluice_unattended_messages) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Messages wait for {{ $labels.service }}, which is not running.'
          description: 'The outbox grows until it runs.'
      - alert: SluiceSubscriberMissesEvents
        expr: sum(increase(sluice_messages_refused_total[30m])) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: 'A queue bound to sluice.events is full or down.'
          description: 'Once it is mended, "sluice replay" sends a season''s documents again.'
      - alert: SluiceDatabaseUnreachable
        expr: sluice_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot read the database.'
          description: 'Work resumes by itself when PostgreSQL answers.'
      - alert: SluiceBrokerUnreachable
        expr: sluice_bus_up == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} is not connected to RabbitMQ.'
          description: 'Messages wait in the outbox until it is.'
      - alert: SluiceOutboxBacklog
        expr: max(sluice_outbox_backlog) > 1000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'RabbitMQ is not confirming messages.'
          description: 'Look for a memory or disk alarm on the broker.'
      - alert: SluiceQueueGrowing
        expr: >-
          max by (queue) (sluice_queue_depth) > 1000 and
          max by (queue) (deriv(sluice_queue_depth[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'The queue {{ $labels.queue }} keeps growing.'
          description: 'Check that its service runs, then add replicas.'
      - alert: SluiceDeadLetters
        expr: max by (queue) (sluice_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'The queue {{ $labels.queue }} has dead letters.'
          description: '"sluice dead-letters list" gives the reasons.'
      - alert: SluiceEspnFailing
        expr: >-
          sum(rate(sluice_espn_requests_total{outcome=~"blocked|error"}[15m])) /
          sum(rate(sluice_espn_requests_total[15m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Over a quarter of the requests to ESPN fail.'
          description: 'If they are blocked, lower ESPN_REQUESTS_PER_SECOND.'
      - alert: SluiceSeasonStalled
        expr: max(sluice_season_runs_stalled) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A season with work left has stopped moving.
          description: '"sluice status" says what it waits for.'
      - alert: SluiceTierHasFailures
        # increase() alone would miss a process whose first scrape already has failures.
        expr: >-
          sum by (sport, tier) (
          (sluice_documents_closed_total{outcome="failed"} unless sluice_documents_closed_total offset 30m)
          or increase(sluice_documents_closed_total{outcome="failed"}[30m])) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: 'Documents of {{ $labels.sport }} {{ $labels.tier }} have failed.'
          description: '"sluice verify" names them, and its --repair fetches them.'
      - alert: SluiceHostBlockedOften
        # A host's series starts with its first pause, which increase() alone would miss.
        expr: >-
          sum by (dataset, host) (
          (sluice_news_host_pauses_total unless sluice_news_host_pauses_total offset 1d)
          or increase(sluice_news_host_pauses_total[1d])) > 3
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.host }} keeps pausing {{ $labels.dataset }}.'
          description: 'Slow the dataset with "sluice dataset set".'
      - alert: SluiceOutletsInTrouble
        expr: max by (dataset, state) (sluice_news_sources{state!~"collecting|new|quiet|paused"}) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} outlets of {{ $labels.dataset }} are {{ $labels.state }}.'
          description: '"sluice dataset show" names them, and says what to do.'
      - alert: SluiceOutletsBelowRate
        expr: max by (dataset) (sluice_news_sources_below_rate) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} outlets of {{ $labels.dataset }} give far fewer stories than usual.'
          description: '"sluice dataset show" names them.'
      - alert: SluiceProcessorBehind
        expr: sum by (dataset) (max by (dataset, step) (sluice_articles_waiting)) > 10000
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: 'Articles of {{ $labels.dataset }} wait for the processor.'
          description: "Check the processor's ENABLE_ flags, then add replicas."
