# promtool test rules deploy/monitoring/alert-rules.test.yaml
rule_files: [alert-rules.yaml]
evaluation_interval: 1m
tests:
  - name: the smallest deployment is quiet
    interval: 1m
    input_series:
      - { series: 'sluice_database_up', values: 1x60 }
      - { series: 'sluice_services_alive{service="provider-api"}', values: 1x60 }
      - { series: 'sluice_services_alive{service="article-processor"}', values: 1x60 }
      - {
          series: 'sluice_documents_closed_total{sport="FootballNfl",tier="venue",outcome="failed"}',
          values: 0x60,
        }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 60m, exp_samples: [] }

  - name: a service that was stopped, and one that was killed
    interval: 1m
    input_series:
      - { series: 'sluice_database_up', values: 1x30 }
      - { series: 'sluice_services_alive{service="dataset-discovery"}', values: 1x10 stale }
      - { series: 'sluice_services_alive{service="dataset-extraction"}', values: 1x10 0x20 }
    promql_expr_test:
      - expr: count by (alertname, service) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="SluiceServiceDown",service="dataset-discovery"}', value: 1 }
          - { labels: '{alertname="SluiceServiceDown",service="dataset-extraction"}', value: 1 }

  - name: nothing answers
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples: [{ labels: '{alertname="SluiceServiceDown"}', value: 1 }]

  - name: a first failure fires, whether or not its series began at 0, and then clears
    interval: 1m
    input_series:
      - { series: 'sluice_database_up', values: 1x120 }
      - series: 'sluice_documents_closed_total{sport="FootballNfl",tier="venue",outcome="failed"}'
        values: 0x40 1x80
      - series: 'sluice_documents_closed_total{sport="FootballNfl",tier="season",outcome="failed"}'
        values: _x40 1x80
      - { series: 'sluice_messages_refused_total', values: 0x40 1x80 }
    promql_expr_test:
      - expr: count by (alertname, tier) (ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples:
          - { labels: '{alertname="SluiceTierHasFailures",tier="venue"}', value: 1 }
          - { labels: '{alertname="SluiceTierHasFailures",tier="season"}', value: 1 }
          - { labels: '{alertname="SluiceSubscriberMissesEvents"}', value: 1 }
      - { expr: ALERTS, eval_time: 110m, exp_samples: [] }

  - name: each standing fault fires its alert
    interval: 1m
    input_series:
      - { series: 'sluice_database_up', values: 0x90 }
      - { series: 'sluice_bus_up', values: 0x90 }
      - { series: 'sluice_outbox_backlog', values: 5000x90 }
      - { series: 'sluice_unattended_messages{service="season-producer"}', values: 9x90 }
      - { series: 'sluice_queue_depth{queue="q"}', values: 2000+10x90 }
      - { series: 'sluice_dead_letters{queue="q"}', values: 1x90 }
      - { series: 'sluice_espn_requests_total{outcome="error"}', values: 0+10x90 }
      - { series: 'sluice_espn_requests_total{outcome="document"}', values: 0+10x90 }
      - { series: 'sluice_season_runs_stalled', values: 1x90 }
      - { series: 'sluice_news_host_pauses_total{dataset="d",host="h"}', values: _x10 1 2 3 4x80 }
      - { series: 'sluice_news_sources{dataset="d",state="blocked"}', values: 1x90 }
      - { series: 'sluice_news_sources{dataset="d",state="quiet"}', values: 1x90 }
      - { series: 'sluice_news_sources_below_rate{dataset="d"}', values: 1x90 }
      - { series: 'sluice_articles_waiting{dataset="d",step="labels"}', values: 20000x90 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples:
          - { labels: '{alertname="SluiceDatabaseUnreachable"}', value: 1 }
          - { labels: '{alertname="SluiceBrokerUnreachable"}', value: 1 }
          - { labels: '{alertname="SluiceOutboxBacklog"}', value: 1 }
          - { labels: '{alertname="SluiceWorkUnattended"}', value: 1 }
          - { labels: '{alertname="SluiceQueueGrowing"}', value: 1 }
          - { labels: '{alertname="SluiceDeadLetters"}', value: 1 }
          - { labels: '{alertname="SluiceEspnFailing"}', value: 1 }
          - { labels: '{alertname="SluiceSeasonStalled"}', value: 1 }
          - { labels: '{alertname="SluiceHostBlockedOften"}', value: 1 }
          - { labels: '{alertname="SluiceProcessorBehind"}', value: 1 }
          - { labels: '{alertname="SluiceOutletsInTrouble"}', value: 1 }
          - { labels: '{alertname="SluiceOutletsBelowRate"}', value: 1 }
