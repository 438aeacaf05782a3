# Each broker series needs its own release of the plugin: change the two together.
FROM rabbitmq:4.1-management
ADD --chown=rabbitmq:rabbitmq \
  https://github.com/rabbitmq/rabbitmq-delayed-message-exchange/releases/download/v4.1.0/rabbitmq_delayed_message_exchange-4.1.0.ez \
  /opt/rabbitmq/plugins/
RUN rabbitmq-plugins enable --offline rabbitmq_delayed_message_exchange
