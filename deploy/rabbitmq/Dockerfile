# 4.2 is the last series that the plugin runs on.
FROM rabbitmq:4.2-management
ADD --chown=rabbitmq:rabbitmq \
  https://github.com/rabbitmq/rabbitmq-delayed-message-exchange/releases/download/v4.2.0/rabbitmq_delayed_message_exchange-4.2.0.ez \
  /opt/rabbitmq/plugins/
RUN rabbitmq-plugins enable --offline rabbitmq_delayed_message_exchange
