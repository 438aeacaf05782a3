asyncapi: 3.0.0
info:
  title: Sluice events
  version: 0.3.0
  description: Persistent JSON messages, delivered at least once.
defaultContentType: application/json
channels:
  document.requested:
    address: document.requested.{provider}.{sport}.{documentType}
    description: Asks the fetcher for a document.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      documentType:
        description: The message's documentType, in kebab case.
    messages:
      document.requested:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DocumentRequested"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  document.created:
    address: document.created.{provider}.{sport}.{documentType}
    description: A document is in the store.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      documentType:
        description: The message's documentType, in kebab case.
    messages:
      document.created:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DocumentCreated"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  document.unchanged:
    address: document.unchanged.{provider}.{sport}.{documentType}
    description: A recurring record found a document as it was before.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      documentType:
        description: The message's documentType, in kebab case.
    messages:
      document.unchanged:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DocumentMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  document.unavailable:
    address: document.unavailable.{provider}.{sport}.{documentType}
    description: ESPN answered 404, or refused a scoreboard's query.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      documentType:
        description: The message's documentType, in kebab case.
    messages:
      document.unavailable:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DocumentMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  document.failed:
    address: document.failed.{provider}.{sport}.{documentType}
    description: Every attempt at a document failed.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      documentType:
        description: The message's documentType, in kebab case.
    messages:
      document.failed:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DocumentFailed"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  tier.started:
    address: tier.started.{provider}.{sport}.{tier}
    description: A tier may be fetched.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      tier:
        description: The message's tier, in kebab case.
    messages:
      tier.started:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/TierMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  tier.sourced:
    address: tier.sourced.{provider}.{sport}.{tier}
    description: A tier's items are all fetched and announced.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      tier:
        description: The message's tier, in kebab case.
    messages:
      tier.sourced:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/TierSourced"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  tier.completed:
    address: tier.completed.{provider}.{sport}.{tier}
    description: A tier and its cascade are in the tables.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
      tier:
        description: The message's tier, in kebab case.
    messages:
      tier.completed:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/TierCompleted"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  season.requested:
    address: season.requested.{provider}.{sport}
    description: A run was started, extended or resumed.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
    messages:
      season.requested:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/SeasonMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  season.completed:
    address: season.completed.{provider}.{sport}
    description: Every tier of a season is complete.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
    messages:
      season.completed:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/SeasonCompleted"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  season.stalled:
    address: season.stalled.{provider}.{sport}
    description: A season with work left has stopped moving.
    parameters:
      provider:
        description: The message's provider, in kebab case.
      sport:
        description: The message's sport, in kebab case.
    messages:
      season.stalled:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/SeasonStalled"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  discovery.requested:
    address: discovery.requested.{dataset}
    description: The dataset's outlets are due for discovery, by its schedule or on request.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      discovery.requested:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DatasetMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  link.discovered:
    address: link.discovered.{dataset}
    description: A link has joined the dataset, from discovery or from an imported list.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      link.discovered:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/LinkMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  verification.requested:
    address: verification.requested.{dataset}
    description: The dataset has new links to verify.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      verification.requested:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DatasetMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  extraction.requested:
    address: extraction.requested.{dataset}
    description: The dataset has links to fetch.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      extraction.requested:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/DatasetMessage"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  article.extracted:
    address: article.extracted.{dataset}
    description: An article is stored, or has taken a better copy. It is announced
      to each dataset that has its link.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      article.extracted:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/ArticleExtracted"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  article.withdrawn:
    address: article.withdrawn.{dataset}
    description: An article is deleted, since its copy has proved to be no story, or
      one that Sluice may not use.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      article.withdrawn:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/ArticleWithdrawn"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  host.paused:
    address: host.paused.{dataset}
    description: A host blocked a request, asked for a long wait, or keeps failing.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      host.paused:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/HostPaused"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  article.cleaned:
    address: article.cleaned.{dataset}
    description: An article is free of its site's boilerplate.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      article.cleaned:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/ArticleCleaned"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  article.labeled:
    address: article.labeled.{dataset}
    description: The model has given an article its topics.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      article.labeled:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/ArticleLabeled"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
  article.analyzed:
    address: article.analyzed.{dataset}
    description: An article's entities are stored, if it has any.
    parameters:
      dataset:
        description: The message's dataset, in lower case.
    messages:
      article.analyzed:
        correlationId:
          location: $message.payload#/correlationId
        payload:
          allOf:
            - $ref: "#/components/schemas/Envelope"
            - $ref: "#/components/schemas/ArticleAnalyzed"
    bindings:
      amqp:
        is: routingKey
        exchange:
          name: sluice.events
          type: topic
          durable: true
operations:
  document.requested:
    action: send
    channel:
      $ref: "#/channels/document.requested"
    bindings:
      amqp:
        deliveryMode: 2
  document.created:
    action: send
    channel:
      $ref: "#/channels/document.created"
    bindings:
      amqp:
        deliveryMode: 2
  document.unchanged:
    action: send
    channel:
      $ref: "#/channels/document.unchanged"
    bindings:
      amqp:
        deliveryMode: 2
  document.unavailable:
    action: send
    channel:
      $ref: "#/channels/document.unavailable"
    bindings:
      amqp:
        deliveryMode: 2
  document.failed:
    action: send
    channel:
      $ref: "#/channels/document.failed"
    bindings:
      amqp:
        deliveryMode: 2
  tier.started:
    action: send
    channel:
      $ref: "#/channels/tier.started"
    bindings:
      amqp:
        deliveryMode: 2
  tier.sourced:
    action: send
    channel:
      $ref: "#/channels/tier.sourced"
    bindings:
      amqp:
        deliveryMode: 2
  tier.completed:
    action: send
    channel:
      $ref: "#/channels/tier.completed"
    bindings:
      amqp:
        deliveryMode: 2
  season.requested:
    action: send
    channel:
      $ref: "#/channels/season.requested"
    bindings:
      amqp:
        deliveryMode: 2
  season.completed:
    action: send
    channel:
      $ref: "#/channels/season.completed"
    bindings:
      amqp:
        deliveryMode: 2
  season.stalled:
    action: send
    channel:
      $ref: "#/channels/season.stalled"
    bindings:
      amqp:
        deliveryMode: 2
  discovery.requested:
    action: send
    channel:
      $ref: "#/channels/discovery.requested"
    bindings:
      amqp:
        deliveryMode: 2
  link.discovered:
    action: send
    channel:
      $ref: "#/channels/link.discovered"
    bindings:
      amqp:
        deliveryMode: 2
  verification.requested:
    action: send
    channel:
      $ref: "#/channels/verification.requested"
    bindings:
      amqp:
        deliveryMode: 2
  extraction.requested:
    action: send
    channel:
      $ref: "#/channels/extraction.requested"
    bindings:
      amqp:
        deliveryMode: 2
  article.extracted:
    action: send
    channel:
      $ref: "#/channels/article.extracted"
    bindings:
      amqp:
        deliveryMode: 2
  article.withdrawn:
    action: send
    channel:
      $ref: "#/channels/article.withdrawn"
    bindings:
      amqp:
        deliveryMode: 2
  host.paused:
    action: send
    channel:
      $ref: "#/channels/host.paused"
    bindings:
      amqp:
        deliveryMode: 2
  article.cleaned:
    action: send
    channel:
      $ref: "#/channels/article.cleaned"
    bindings:
      amqp:
        deliveryMode: 2
  article.labeled:
    action: send
    channel:
      $ref: "#/channels/article.labeled"
    bindings:
      amqp:
        deliveryMode: 2
  article.analyzed:
    action: send
    channel:
      $ref: "#/channels/article.analyzed"
    bindings:
      amqp:
        deliveryMode: 2
components:
  schemas:
    Envelope:
      type: object
      properties:
        messageId:
          description: Stays the same when the message is delivered again.
          type: string
          format: uuid
        correlationId:
          description: The run or job that the message belongs to.
          type: string
          format: uuid
        causationId:
          description: The message that caused this one, or the correlation id for the
            first.
          type: string
          format: uuid
        schemaVersion:
          type: integer
        occurredAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - messageId
        - correlationId
        - causationId
        - schemaVersion
    DocumentRequested:
      type: object
      properties:
        refresh:
          description: Ask ESPN even if the store holds a final copy or a remembered 404.
          type:
            - boolean
            - "null"
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
        id:
          description: The hash of the address that was asked for.
          maxLength: 200
          type: string
        parentId:
          description: The id of the document or collection that linked to this one.
          maxLength: 200
          type:
            - string
            - "null"
        uri:
          description: The address that was asked for.
          maxLength: 2000
          type: string
        documentType:
          type: string
          enum:
            - Season
            - SeasonType
            - SeasonWeeks
            - SeasonWeek
            - Venue
            - Franchise
            - TeamSeason
            - TeamSchedule
            - Event
            - EventCompetition
            - EventStatus
            - EventScore
            - EventLineScores
            - EventTeamStatistics
            - EventRoster
            - EventDrives
            - EventPlays
            - Athlete
            - AthleteSeason
            - CoachSeason
            - GroupSeason
            - GroupChildren
            - GroupTeams
            - Ranking
            - RankingWeek
            - PlayerGameStatistics
            - Scoreboard
            - EventSummary
            - EventOdds
            - EventProbabilities
            - Other
        tier:
          description: The tier that the document counts toward.
          type:
            - string
            - "null"
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
            - null
        isTierItem:
          description: True for an item of the tier itself, false for a document of its
            cascade.
          type:
            - boolean
            - "null"
      required:
        - provider
        - sport
        - id
        - uri
        - documentType
    DocumentCreated:
      type: object
      properties:
        sourceUrlHash:
          description: The hash of the document's own address. It differs from `id` when
            the address asked for is an alias.
          type: string
          pattern: ^[0-9a-f]{64}$
        documentJson:
          description: The document as JSON text, or null when it is over 200 KB.
          type:
            - string
            - "null"
        isReplay:
          description: True when `sluice replay` announces the document again.
          type:
            - boolean
            - "null"
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
        id:
          description: The hash of the address that was asked for.
          maxLength: 200
          type: string
        parentId:
          description: The id of the document or collection that linked to this one.
          maxLength: 200
          type:
            - string
            - "null"
        uri:
          description: The address that was asked for.
          maxLength: 2000
          type: string
        documentType:
          type: string
          enum:
            - Season
            - SeasonType
            - SeasonWeeks
            - SeasonWeek
            - Venue
            - Franchise
            - TeamSeason
            - TeamSchedule
            - Event
            - EventCompetition
            - EventStatus
            - EventScore
            - EventLineScores
            - EventTeamStatistics
            - EventRoster
            - EventDrives
            - EventPlays
            - Athlete
            - AthleteSeason
            - CoachSeason
            - GroupSeason
            - GroupChildren
            - GroupTeams
            - Ranking
            - RankingWeek
            - PlayerGameStatistics
            - Scoreboard
            - EventSummary
            - EventOdds
            - EventProbabilities
            - Other
        tier:
          description: The tier that the document counts toward.
          type:
            - string
            - "null"
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
            - null
        isTierItem:
          description: True for an item of the tier itself, false for a document of its
            cascade.
          type:
            - boolean
            - "null"
      required:
        - sourceUrlHash
        - provider
        - sport
        - id
        - uri
        - documentType
    DocumentMessage:
      type: object
      properties:
        id:
          description: The hash of the address that was asked for.
          maxLength: 200
          type: string
        parentId:
          description: The id of the document or collection that linked to this one.
          maxLength: 200
          type:
            - string
            - "null"
        uri:
          description: The address that was asked for.
          maxLength: 2000
          type: string
        documentType:
          type: string
          enum:
            - Season
            - SeasonType
            - SeasonWeeks
            - SeasonWeek
            - Venue
            - Franchise
            - TeamSeason
            - TeamSchedule
            - Event
            - EventCompetition
            - EventStatus
            - EventScore
            - EventLineScores
            - EventTeamStatistics
            - EventRoster
            - EventDrives
            - EventPlays
            - Athlete
            - AthleteSeason
            - CoachSeason
            - GroupSeason
            - GroupChildren
            - GroupTeams
            - Ranking
            - RankingWeek
            - PlayerGameStatistics
            - Scoreboard
            - EventSummary
            - EventOdds
            - EventProbabilities
            - Other
        tier:
          description: The tier that the document counts toward.
          type:
            - string
            - "null"
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
            - null
        isTierItem:
          description: True for an item of the tier itself, false for a document of its
            cascade.
          type:
            - boolean
            - "null"
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - id
        - uri
        - documentType
        - provider
        - sport
    DocumentFailed:
      type: object
      properties:
        reason:
          type: string
        isRefusal:
          description: True when the API refuses this client altogether.
          type:
            - boolean
            - "null"
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
        id:
          description: The hash of the address that was asked for.
          maxLength: 200
          type: string
        parentId:
          description: The id of the document or collection that linked to this one.
          maxLength: 200
          type:
            - string
            - "null"
        uri:
          description: The address that was asked for.
          maxLength: 2000
          type: string
        documentType:
          type: string
          enum:
            - Season
            - SeasonType
            - SeasonWeeks
            - SeasonWeek
            - Venue
            - Franchise
            - TeamSeason
            - TeamSchedule
            - Event
            - EventCompetition
            - EventStatus
            - EventScore
            - EventLineScores
            - EventTeamStatistics
            - EventRoster
            - EventDrives
            - EventPlays
            - Athlete
            - AthleteSeason
            - CoachSeason
            - GroupSeason
            - GroupChildren
            - GroupTeams
            - Ranking
            - RankingWeek
            - PlayerGameStatistics
            - Scoreboard
            - EventSummary
            - EventOdds
            - EventProbabilities
            - Other
        tier:
          description: The tier that the document counts toward.
          type:
            - string
            - "null"
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
            - null
        isTierItem:
          description: True for an item of the tier itself, false for a document of its
            cascade.
          type:
            - boolean
            - "null"
      required:
        - reason
        - provider
        - sport
        - id
        - uri
        - documentType
    TierMessage:
      type: object
      properties:
        tier:
          type: string
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - tier
        - provider
        - sport
    TierSourced:
      type: object
      properties:
        itemCount:
          description: How many documents the tier listed.
          maximum: 2147483647
          minimum: 0
          type: integer
        pass:
          description: Counts from 1, and rises each time the tier is sourced again.
          maximum: 2147483647
          minimum: 1
          type: integer
        failure:
          description: Why the tier's own listing could not be read in full, if it could
            not.
          type:
            - string
            - "null"
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
        tier:
          type: string
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
      required:
        - itemCount
        - pass
        - provider
        - sport
        - tier
    TierCompleted:
      type: object
      properties:
        documentsProcessed:
          type: integer
        documentsFailed:
          type: integer
        hasGaps:
          description: True when something failed here. A document that ESPN lacks is no
            gap.
          type: boolean
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
        tier:
          type: string
          enum:
            - season
            - venue
            - teamSeason
            - athleteSeason
            - coachSeason
            - groupSeason
            - ranking
            - playerGameStatistics
            - document
      required:
        - documentsProcessed
        - documentsFailed
        - hasGaps
        - provider
        - sport
        - tier
    SeasonMessage:
      type: object
      properties:
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - provider
        - sport
    SeasonCompleted:
      type: object
      properties:
        documentsProcessed:
          type: integer
        documentsFailed:
          type: integer
        hasGaps:
          type: boolean
        verified:
          description: True when verification found nothing that failed here.
          type: boolean
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - documentsProcessed
        - documentsFailed
        - hasGaps
        - verified
        - provider
        - sport
    SeasonStalled:
      type: object
      properties:
        lastProgressUtc:
          type: string
          format: date-time
        reason:
          type: string
        provider:
          type: string
          enum:
            - Espn
        sport:
          type: string
          enum:
            - FootballNcaa
            - FootballNfl
            - BasketballNba
            - BasketballWnba
            - BasketballNcaaMen
            - BasketballNcaaWomen
            - BaseballMlb
            - HockeyNhl
        seasonYear:
          description: Null when a document is asked for outside any season.
          maximum: 9999
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - lastProgressUtc
        - reason
        - provider
        - sport
    DatasetMessage:
      type: object
      properties:
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
      required:
        - dataset
    LinkMessage:
      type: object
      properties:
        linkId:
          description: The id in `candidate_links`.
          minimum: 1
          type: integer
        url:
          maxLength: 2000
          type: string
        source:
          description: The host of the outlet that owns the link.
          type: string
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
      required:
        - linkId
        - url
        - source
        - dataset
    ArticleExtracted:
      type: object
      properties:
        articleId:
          minimum: 1
          type: integer
        title:
          type:
            - string
            - "null"
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
        linkId:
          description: The id in `candidate_links`.
          minimum: 1
          type: integer
        url:
          maxLength: 2000
          type: string
        source:
          description: The host of the outlet that owns the link.
          type: string
      required:
        - articleId
        - dataset
        - linkId
        - url
        - source
    ArticleWithdrawn:
      type: object
      properties:
        articleId:
          description: The id that the article had. If its link gives an article again,
            that one has a new id.
          minimum: 1
          type: integer
        reason:
          type: string
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
        linkId:
          description: The id in `candidate_links`.
          minimum: 1
          type: integer
        url:
          maxLength: 2000
          type: string
        source:
          description: The host of the outlet that owns the link.
          type: string
      required:
        - articleId
        - reason
        - dataset
        - linkId
        - url
        - source
    HostPaused:
      type: object
      properties:
        host:
          type: string
        pausedUntil:
          type: string
          format: date-time
        reason:
          type: string
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
      required:
        - host
        - pausedUntil
        - reason
        - dataset
    ArticleCleaned:
      type: object
      properties:
        isWire:
          type: boolean
        isOpinion:
          type: boolean
        isObituary:
          type: boolean
        duplicateOf:
          description: The id of the origin of its story, unless it is that itself. A copy
            that arrives later may change it.
          type:
            - integer
            - "null"
        originality:
          type:
            - string
            - "null"
          enum:
            - original
            - wire
            - reprint
            - null
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
        articleId:
          description: Read the article from `GET /api/articles/{id}`.
          type: integer
        url:
          type: string
        source:
          description: The outlet's host.
          type: string
      required:
        - isWire
        - isOpinion
        - isObituary
        - dataset
        - articleId
        - url
        - source
    ArticleLabeled:
      type: object
      properties:
        primaryLabel:
          description: A person's correction if there is one, and otherwise the model's
            label.
          type: string
          enum:
            - Civic Life
            - Civic information
            - Emergencies and Public Safety
            - Health
            - Education
            - Transportation Systems
            - Environment and Planning
            - Economic Development
            - Political life
            - Sports
        modelLabel:
          type: string
          enum:
            - Civic Life
            - Civic information
            - Emergencies and Public Safety
            - Health
            - Education
            - Transportation Systems
            - Environment and Planning
            - Economic Development
            - Political life
            - Sports
        alternateLabel:
          type: string
          enum:
            - Civic Life
            - Civic information
            - Emergencies and Public Safety
            - Health
            - Education
            - Transportation Systems
            - Environment and Planning
            - Economic Development
            - Political life
            - Sports
        confidence:
          description: The estimated chance that the model's label is right.
          type: number
        modelVersion:
          type: string
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
        articleId:
          description: Read the article from `GET /api/articles/{id}`.
          type: integer
        url:
          type: string
        source:
          description: The outlet's host.
          type: string
      required:
        - primaryLabel
        - modelLabel
        - alternateLabel
        - confidence
        - modelVersion
        - dataset
        - articleId
        - url
        - source
    ArticleAnalyzed:
      type: object
      properties:
        entityCount:
          type: integer
        locality:
          description: Where its main place lies, seen from its outlet.
          type:
            - string
            - "null"
          enum:
            - local
            - state
            - beyond
            - null
        dataset:
          description: The slug as it is stored. Routing keys have it in lower case.
          type: string
          pattern: ^[A-Za-z0-9][\w-]{0,62}$
        articleId:
          description: Read the article from `GET /api/articles/{id}`.
          type: integer
        url:
          type: string
        source:
          description: The outlet's host.
          type: string
      required:
        - entityCount
        - dataset
        - articleId
        - url
        - source
