# Redacts spans and metrics from any SDK, queues spans on disk and forwards them. For otelcol-contrib 0.165.
#
#   TRACES_BACKEND_URL=http://127.0.0.1:14318 COLLECTOR_QUEUE_DIR=./queue otelcol-contrib --config collector-config.yaml
#
# Generated from the rule table of mcp-spans by `npm run generate`. To change a setting, pass a second
# --config file. docs/collector.md says what these rules can and cannot match.

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:COLLECTOR_LISTEN_HOST:-127.0.0.1}:${env:COLLECTOR_GRPC_PORT:-4317}
      http:
        endpoint: ${env:COLLECTOR_LISTEN_HOST:-127.0.0.1}:${env:COLLECTOR_HTTP_PORT:-4318}

exporters:
  otlp_http:
    endpoint: ${env:TRACES_BACKEND_URL} # A base URL: /v1/traces is appended.
    retry_on_failure:
      initial_interval: 1s
      max_elapsed_time: 0s # For ever. The default gives up after five minutes, even with a disk queue.
    sending_queue:
      storage: file_storage
      sizer: bytes
      queue_size: ${env:COLLECTOR_QUEUE_BYTES:-1000000000}
      # By bytes, because 512 spans with full bodies already pass the 4 MiB that gRPC receivers accept.
      batch: { sizer: bytes, min_size: 1000000, max_size: 3000000, flush_timeout: 200ms }

  prometheus:
    endpoint: ${env:COLLECTOR_LISTEN_HOST:-127.0.0.1}:${env:COLLECTOR_METRICS_PORT:-8889}
    translation_strategy: UnderscoreEscapingWithSuffixes

extensions:
  health_check:
    endpoint: ${env:COLLECTOR_LISTEN_HOST:-127.0.0.1}:${env:COLLECTOR_HEALTH_PORT:-13133}

  # Holds only what has been redacted.
  file_storage:
    directory: ${env:COLLECTOR_QUEUE_DIR:-/var/lib/otelcol}
    create_directory: true
    fsync: true
    compaction: # Gives the disk back after an outage.
      on_rebound: true
      directory: ${env:COLLECTOR_QUEUE_DIR:-/var/lib/otelcol}

service:
  extensions: [health_check, file_storage]
  pipelines:
    traces:
      receivers: [otlp]
      processors: &redact
        - memory_limiter
        - transform/prepare
        - redaction/values
        - redaction/secret_phrase
        - redaction/personal_phrase
        - redaction/token_count
        - redaction/sid_or_connection_string
        - redaction/personal
        - redaction/prose
        - redaction/person
        - redaction/error
        - transform/restore
      exporters: [otlp_http]
    metrics:
      receivers: [otlp]
      processors: *redact
      exporters: [prometheus]
  telemetry:
    metrics:
      level: ${env:COLLECTOR_OWN_METRICS:-normal} # Or none.
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${env:COLLECTOR_LISTEN_HOST:-127.0.0.1}
                port: ${env:COLLECTOR_OWN_METRICS_PORT:-8888}

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: ${env:COLLECTOR_MEMORY_MIB:-512}

  # The redaction processor reads only attribute values. So this step copies names, status messages and the list of
  # attribute names into attributes that start with "·", and splits camelCase names with the same sign.
  transform/prepare:
    error_mode: propagate # If a statement fails, the request is refused rather than passed on.
    trace_statements:
      - &prepare_resource
        context: resource
        statements:
          - delete_matching_keys(resource.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - set(resource.cache["keys"], Concat(Keys(resource.attributes), ","))
          - replace_all_patterns(resource.attributes, "key", "(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(resource.attributes["·keys"], resource.cache["keys"])
          - set(resource.attributes["·schema_url"], resource.schema_url)
      - &prepare_scope
        context: scope
        statements:
          - delete_matching_keys(scope.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - set(scope.cache["keys"], Concat(Keys(scope.attributes), ","))
          - replace_all_patterns(scope.attributes, "key", "(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(scope.attributes["·keys"], scope.cache["keys"])
          - set(scope.attributes["·name"], scope.name)
          - set(scope.attributes["·version"], scope.version)
          - set(scope.attributes["·schema_url"], scope.schema_url)
      - context: span
        statements:
          - delete_matching_keys(span.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          # What mcp-spans scrubbed is set aside. Anything else on its spans, such as a handler’s own attributes, is not.
          - set(span.cache["scrubbed"], span.attributes) where scope.name == "mcp-spans"
          - keep_matching_keys(span.cache["scrubbed"], "^mcp_spans[.]|^(?:mcp[.]method[.]name|gen_ai[.]operation[.]name|gen_ai[.]tool[.]name|gen_ai[.]prompt[.]name|mcp[.]resource[.]uri|jsonrpc[.]request[.]id|mcp[.]protocol[.]version|mcp[.]session[.]id|gen_ai[.]conversation[.]id|network[.]transport|network[.]protocol[.]name|server[.]address|server[.]port|error[.]type|rpc[.]status_code|http[.]response[.]status_code|process[.]exit[.]code|exception[.]type|code[.]file[.]path|code[.]line[.]number|gen_ai[.]tool[.]call[.]arguments|gen_ai[.]tool[.]call[.]result)$") where scope.name == "mcp-spans"
          - delete_matching_keys(span.attributes, "^mcp_spans[.]|^(?:mcp[.]method[.]name|gen_ai[.]operation[.]name|gen_ai[.]tool[.]name|gen_ai[.]prompt[.]name|mcp[.]resource[.]uri|jsonrpc[.]request[.]id|mcp[.]protocol[.]version|mcp[.]session[.]id|gen_ai[.]conversation[.]id|network[.]transport|network[.]protocol[.]name|server[.]address|server[.]port|error[.]type|rpc[.]status_code|http[.]response[.]status_code|process[.]exit[.]code|exception[.]type|code[.]file[.]path|code[.]line[.]number|gen_ai[.]tool[.]call[.]arguments|gen_ai[.]tool[.]call[.]result)$") where scope.name == "mcp-spans"
          # Any body that is left was not scrubbed.
          - delete_matching_keys(span.attributes, "(?:^|[._-])(?i:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)|[a-z](?:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)")
          # Of a resource’s URI, only the scheme stays.
          - set(span.attributes["mcp.resource.uri"], "[redacted]") where span.attributes["mcp.resource.uri"] != nil and not IsString(span.attributes["mcp.resource.uri"])
          - replace_pattern(span.attributes["mcp.resource.uri"], "(?s)^((?:[a-z][a-z0-9+-]{0,15}:/{0,2})?).*", "$$1[redacted]") where IsString(span.attributes["mcp.resource.uri"])
          - replace_pattern(span.name, "(?s)(resources[/._][a-z]+:? +(?:[a-z][a-z0-9+-]{0,15}:/{0,2})?).*", "$$1[redacted]") where not (scope.name == "mcp-spans")
          - replace_pattern(span.name, "(?s)([a-z][a-z0-9+-]{0,15}://).*", "$$1[redacted]") where span.attributes["mcp.resource.uri"] != nil
          # OTTL cannot reach inside a link.
          - set(span.dropped_links_count, span.dropped_links_count + Len(span.links)) where not (scope.name == "mcp-spans")
          - set(span.links, nil) where not (scope.name == "mcp-spans")
          # Callers write the trace state. Only OpenTelemetry’s sampling threshold stays.
          - replace_pattern(span.trace_state, "(?s)^(?:(?:.*,)? *(ot=(?:(?:th|rv):[0-9a-f]{1,14};?)+)(?:,.*)?|.*)$", "$$1")
          # A status message is prose unless it is one short code.
          - set(span.status.message, "[redacted]") where not IsMatch(span.status.message, "^[a-z_]{0,40}$")
          - set(span.cache["keys"], Concat(Keys(span.attributes), ","))
          - replace_all_patterns(span.attributes, "key", "(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(span.attributes["·keys"], span.cache["keys"])
          - set(span.attributes["·name"], span.name)
          - set(span.attributes["·status.message"], span.status.message)
          - set(span.attributes["·scrubbed"], span.cache["scrubbed"]) where scope.name == "mcp-spans"
      - context: spanevent
        statements:
          - delete_matching_keys(spanevent.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - delete_matching_keys(spanevent.attributes, "(?:^|[._-])(?i:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)|[a-z](?:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)")
          - set(spanevent.attributes["mcp.resource.uri"], "[redacted]") where spanevent.attributes["mcp.resource.uri"] != nil and not IsString(spanevent.attributes["mcp.resource.uri"])
          - replace_pattern(spanevent.attributes["mcp.resource.uri"], "(?s)^((?:[a-z][a-z0-9+-]{0,15}:/{0,2})?).*", "$$1[redacted]") where IsString(spanevent.attributes["mcp.resource.uri"])
          - set(spanevent.cache["keys"], Concat(Keys(spanevent.attributes), ","))
          - replace_all_patterns(spanevent.attributes, "key", "(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(spanevent.attributes["·keys"], spanevent.cache["keys"])
          - set(spanevent.attributes["·name"], spanevent.name)
    metric_statements:
      - *prepare_resource
      - *prepare_scope
      - context: datapoint
        statements:
          - delete_matching_keys(datapoint.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - set(datapoint.attributes["mcp.resource.uri"], "[redacted]") where datapoint.attributes["mcp.resource.uri"] != nil and not IsString(datapoint.attributes["mcp.resource.uri"])
          - replace_pattern(datapoint.attributes["mcp.resource.uri"], "(?s)^((?:[a-z][a-z0-9+-]{0,15}:/{0,2})?).*", "$$1[redacted]") where IsString(datapoint.attributes["mcp.resource.uri"])
          - set(datapoint.cache["keys"], Concat(Keys(datapoint.attributes), ","))
          - replace_all_patterns(datapoint.attributes, "key", "(\\p{Ll})(\\p{Lu})|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(datapoint.attributes["·keys"], datapoint.cache["keys"])

  # The value rules, in order. Lists and numbers are read as JSON text, and become text if a rule matches.
  redaction/values:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_keys: [·scrubbed]
    allowed_values:
      # A whole value that is a UUID, or a number too short for a card.
      - '^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|-?(?:0|[1-9]\d{0,11})(?:\.\d+)?)$'
    blocked_values:
      # A map, or text that holds a JSON object: all of it.
      - '(?s)^.*\{\s*\\*["''].*'
      # A list with an escaped character, which could hide a match: all of it.
      - '(?s)^\[.*\\.*'
      # Padded base64, which is also how bytes are read: all of it.
      - '^[A-Za-z0-9+/]+={1,2}$'
      # Five words in a row: all of it.
      - '(?s)^.*\pL\pP?\s+(?:[\pL\pM''’-]+\pP?\s+){3}\pL.*'
      # A sentence in a script without spaces: all of it.
      - '(?s)^.*[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー、，]{8}.*'
      # Six or more digits of another script, which no rule below would see.
      - '(?:[^\P{Nd}0-9][\pZ\pP]?){6,}'
      # Rule: private key.
      - '(?s)-----BEGIN[ A-Z0-9]*PRIVATE KEY.*'
      # Rule: JWT.
      - 'eyJ[\w=-]{8,}(?:\.[\w=+/-]*){0,4}'
      # Rule: authorization scheme.
      - '(?i)\b(?:bearer[\s+]+[\w~+/.=-]{6,}|(?:basic|token|apikey)[\s+]+[\w~+/.=-]{14,})'
      # Rule: URL credentials.
      - '[^\s/:@"]*:[^\s/@"]+@|(?:oracle:\w+:|sqlplus )\w+/[^\s@]+@'
      # Rule: password flag.
      - "(?:\\b(?:mysql|mariadb|sshpass|7z|(?:un)?rar\\b)[^\\n|;&]{0,200} -p|\\b(?:sshpass|mongo|login|cqlsh|\
        cypher-shell|user(?:add|mod))[^\\n|;&]{0,200} -p |\\b(?:sqlcmd|bcp\\b|[io]sql|(?:un)?zip\\b|ipmitool|\
        mosquitto_)[^\\n|;&]{0,200} -P ?|\\b(?:(?:redis|valkey)-cli)[^\\n|;&]{0,200} -a |\\b(?:ldap)[^\\n|\
        ;&]{0,200} -w ?)\\S.*"
      # Rule: Redis password.
      - "(?:\\bAUTH2?['\"`]?,? {1,4}|(?i:\\bhello \\d auth )|\\b(?:(?:requirepass|masterauth|auth-pass|\
        tls-(?:client-)?key-file-pass)|(?:REQUIREPASS|MASTERAUTH|AUTH-PASS|\
        TLS-(?:CLIENT-)?KEY-FILE-PASS))['\"`]?,? {1,4}|(?:with args beginning with: |\\b(?:ACL SETUSER|\
        acl setuser) )).+|(?i:^auth (?:\\S+ )?\\S*[\\d_!@#$%]\\S*$)"
      # Rule: vendor key.
      - "\\b(?:(?:gh[pousr]|github_pat|npm|hf|gsk|r8|ntn|whsec|glsa|glc|sbp|figd|lin_api|api_org|rubygems|\
        dckr_pat)_[\\w=-]{16,}|(?:shp(?:at|ca|pa|ss)|do[opr]_v1|sntry[su]|pscale_[a-z]+|shippo_(?:live|test)|\
        sgp|pnu|CLOJARS|lsv2|nfp)_[\\w.=-]{16,}|[sr]k_(?:live|test|prod)_\\w{8,}|(?:secret|sk|\
        sb_secret)_[A-Za-z0-9]{24,}|(?:sk|xai|pplx|pypi|pul|tvly|xkeysib|PMAK|NRAK|NRJS|NRII|gl(?:pat|ptt|rt|dt|\
        cbt|ft|oas|soat|agent|imt))-[\\w-]{16,}|(?:sq0[a-z]{3}|GOCSPX|AGE-SECRET-KEY|xox[a-z](?:\\.xox[a-z])?|\
        xapp)-[\\w-]{10,}|(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16,}|AIza[\\w-]{30,}|LTAI[A-Za-z0-9]{12,}|\
        GR1348941[\\w-]{20,}|(?:SK|key-|dapi)[0-9a-fA-F]{32,}|[0-9a-f]{32}-us\\d{1,2}|\\d{8,10}:AA[\\w-]{30,}|\
        EAA[AMC][A-Za-z0-9]{20,}|(?:ya29|SG|hv[sb]|dp\\.(?:pt|st|sa)|dt0c01)\\.[\\w.-]{20,}|\
        [MNO][\\w-]{23,27}\\.[\\w-]{6}\\.[\\w-]{27,})"
      # Rule: webhook.
      - '(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhook(?:b2)?)/[\w/@-]+'
      # Rule: sign-in link.
      - "(?i)/(?:[a-z]{1,12}[-_])?(?:reset|verify|confirm|activate|magic|invite|\
        unsubscribe)(?:[-_][a-z]{1,12})?/[\\w.-]{16,}"
      # Rule: data URI.
      - '(?i)\bdata:(?:[a-z]+/[\w.+-]+)?(?:;[\w=-]+)*,[^\s"]+'
      # Rule: opaque run.
      - "[\\w+/-]{38,}={1,2}(?:\\s|$)|[\\w+/-]{0,}(?:[a-z](?:[A-Z]\\d|\\d[A-Z])|[A-Z](?:[a-z]\\d|\\d[a-z])|\
        \\d(?:[a-z][A-Z]|[A-Z][a-z]))[\\w+/-]{32,}|[\\w+/-]{8,}(?:[a-z](?:[A-Z]\\d|\\d[A-Z])|[A-Z](?:[a-z]\\d|\
        \\d[a-z])|\\d(?:[a-z][A-Z]|[A-Z][a-z]))[\\w+/-]{24,}|[\\w+/-]{16,}(?:[a-z](?:[A-Z]\\d|\\d[A-Z])|\
        [A-Z](?:[a-z]\\d|\\d[a-z])|\\d(?:[a-z][A-Z]|[A-Z][a-z]))[\\w+/-]{16,}|[\\w+/-]{24,}(?:[a-z](?:[A-Z]\\d|\
        \\d[A-Z])|[A-Z](?:[a-z]\\d|\\d[a-z])|\\d(?:[a-z][A-Z]|[A-Z][a-z]))[\\w+/-]{8,}|\
        [\\w+/-]{32,}(?:[a-z](?:[A-Z]\\d|\\d[A-Z])|[A-Z](?:[a-z]\\d|\\d[a-z])|\\d(?:[a-z][A-Z]|\
        [A-Z][a-z]))[\\w+/-]{0,}|[A-Za-z0-9+]{40,}"
      # Rule: email.
      - '[\p{L}\p{N}._%+''-]+(?:@|%40)(?:[\p{L}\p{N}-]+\.)+\p{L}{2,}'
      # Rule: IBAN.
      - '\b[A-Z]{2}\d{2}(?:[ -]?[A-Z0-9]{4}){2,7}(?:[ -]?[A-Z0-9]{1,4})\b|\b[a-z]{2}\d{18,30}\b'
      # Rule: card.
      - "\\b(?:[3-6]\\d{3}|2[2-7]\\d{2})(?:(?:[\\pZ.-]\\d{4}){3}(?:[\\pZ.-]?\\d{3})?|\
        [\\pZ.-]\\d{6}[\\pZ.-]\\d{4,5}|\\d{9,15})\\b"
      # Rule: US SSN.
      - '\b\d{3}[ .-]\d{2}[ .-]\d{4}\b'
      # Rule: national id.
      - "\\b(?:\\d\\d\\.\\d\\d\\.\\d\\d-\\d{3}\\.\\d\\d|\\d{3}\\.\\d{3}\\.\\d{3}-\\d\\d|\
        \\d{1,2}\\.\\d{3}\\.\\d{3}-[\\dkK]|[1-8]\\d{5}(?:19|20)\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|\
        3[01])\\d{3}[\\dXx]|(?:0[1-9]|[12]\\d|3[01])(?:0[1-9]|1[0-2])\\d\\d[A-]\\d{3}[\\dA-Y]|\
        [12] ?\\d\\d ?[01]\\d ?(?:\\d\\d|2[AB]) ?\\d{3} ?\\d{3} ?\\d\\d|[A-Z]{3}P[A-Z]\\d{4}[A-Z]|\
        [A-Z]{6}\\d\\d[A-EHLMPRST]\\d\\d[A-Z]\\d{3}[A-Z]|[A-Z][AEIOUX][A-Z]{2}\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|\
        [12]\\d|3[01])(?:[HM][A-Z]{5}[A-Z\\d]\\d|[A-Z\\d]{3})|[STFG]\\d{7}[A-Z]|\\d\\d(?:0[1-9]|\
        1[0-2])(?:0[1-9]|[12]\\d|3[01])-[1-8]\\d{6}|(?:\\d{8}|[XYZ]-?\\d{7})-?[A-Z]|(?:19|20)?\\d\\d(?:0[1-9]|\
        1[0-2])(?:0[1-9]|[12]\\d|3[01])[+-]\\d{4}|756\\.\\d{4}\\.\\d{4}\\.\\d\\d|\
        [A-CEGHJ-TW-Z]{2} ?\\d\\d ?\\d\\d ?\\d\\d ?[A-D])\\b"
      # Rule: named national id.
      - '(?i)\b(?:cpf|bsn|pesel|sin|nhs|aadhaar|tfn|dni|cuil|cpr|tckn|nik|steuer-id)\W{1,3}\d[\d .-]{6,16}\d'
      # Rule: street address.
      - "\\b\\d{1,5}[A-Za-z]?,? (?:(?:[A-ZÀ-ÞĀ-žА-Я][A-Za-zÀ-žа-я.'’-]{0,24}|\\d{1,3}(?:st|nd|rd|\
        th)) ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Boulevard|Blvd|Terrace|Crescent|Court|Ct|Place|\
        Square|Way|Close|Row|Mews|Grove|Gardens|Parkway|Highway|Circle|Quay|Walk|Dr|STREET|ST|ROAD|RD|AVENUE|\
        AVE|LANE|LN|BOULEVARD|BLVD|TERRACE|CRESCENT|COURT|CT|PLACE|SQUARE|WAY|CLOSE|ROW|MEWS|GROVE|GARDENS|\
        PARKWAY|HIGHWAY|CIRCLE|QUAY|WALK|DR)\\b|\\b\\d{1,5}[A-Za-z]? (?:[a-z]{3,20} ){1,2}(?:street|road|avenue|\
        boulevard)\\b|\\b\\d{2,5} (?:[A-ZÀ-ÞĀ-žА-Я][A-Za-zÀ-žа-я.'’-]{0,24} ){1,3}Drive\\b|\
        (?:[A-ZÀ-ÞĀ-žА-Я][A-Za-zÀ-žа-я.'’-]{0,24} ?)(?:[Ss]tra(?:ße|sse)|[Ss]tr\\.|[Ww]eg|[Pp]latz|[Gg]asse|\
        [Aa]llee|straat|laan|gracht|plein|gatan|vägen|vej|gade|veien|katu) \\d{1,5}[A-Za-z]?\\b|\\b(?:Rue|\
        Avenue|Boulevard|Chemin|Impasse|Calle|Avenida|Avda\\.|Av\\.|Carrer|Paseo|Plaza|Via|Viale|Corso|Piazza|\
        Rua|Travessa|[Uu]l\\.) (?:(?:(?:d[aeiou]s?|del|della|l[ae]s?|los|\
        el) ){0,2}[A-ZÀ-ÞĀ-žА-Я][A-Za-zÀ-žа-я.'’-]{0,24},? ){1,4}\\d{1,5}[A-Za-z]?\\b|\
        \\b\\d{1,4}(?: ?bis)?,? (?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Cc]hemin|[Ii]mpasse|[Aa]llée|\
        [Qq]uai) [^,\\n]{2,40}|(?:ул\\.|улица|проспект|пр-т|вул\\.) ?[^\\n]{2,40}|\
        [一-鿿]{0,20}(?:[路街道巷弄] ?\\d{1,5} ?[号號]|[\\d一-十]{1,2}丁目[\\d番号-]{0,12}|\
        [市区町村][一-鿿]{0,8}\\d{1,4}(?:-\\d{1,4}|番地))|[가-힣]{1,12}(?:로|길) ?\\d{1,4}|\
        \\b(?:[A-Z]{1,2}\\d[A-Z\\d]? \\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\\d[A-Z] \\d[A-Z]\\d)\\b|〒 ?\\d{3}-?\\d{4}|\
        P\\.? ?O\\.? Box \\d+"
      # Rule: coordinates.
      - '\b-?[1-8]?\d\.\d{4,20}, ?-?1?\d?\d\.\d{4,}'
      # Rule: public IPv4 address.
      - "\\b(?:(?:[1-9]|1[1-9]|[2-9]\\d|1[013-68]\\d|12[0-689]|1[79][013-9]|2[01]\\d|22[0-3])\\.\\d{1,3}|\
        172\\.(?:\\d|1[0-5]|3[2-9]|[4-9]\\d|\\d{3})|192\\.(?:\\d\\d?|1[0-57-9]\\d|16[0-79]|\
        2\\d\\d))(?:\\.\\d{1,3}){2}\\b"
      # Rule: public IPv6 address.
      - '(?i)\b[23][0-9a-f]{3}:(?:(?:[0-9a-f]{1,4}:){6}[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}:)*:[0-9a-f:]*)'
      # Rule: phone.
      - "\\+[1-9](?:[\\pZ().-]{0,2}\\d){7,14}|\\b00[1-9]\\d{0,2}(?:\\pZ\\d{1,8}){2,5}\\b|\
        (?:\\(\\d{2,3}\\) ?\\d{3,5}|\\b\\d{3}[\\pZ.-]\\d{3})[\\pZ.-]\\d{4}\\b|\
        \\b0[1-9](?:\\d{0,3}(?: \\d{2,8}){2,4}|\\d{1,3} \\d{6,8}|\\d{8,9})\\b"
      # Rule: home directory.
      - "(?:[/\\\\](?:home\\$?|Users|Documents and Settings)|(?:[A-Za-z]:|/c)[/\\\\]+(?:users|USERS)|/run/media|\
        /var/(?:spool/)?mail)[/\\\\]+[^\\s/\\\\\"'<>|:*?,;()[\\]{}$%]+(?:(?: [^\\s/\\\\\"'<>|\
        :*?,;()[\\]{}$%]+){1,3}[/\\\\])?"
      # Rule: profile address.
      - "(?:linkedin\\.com/(?:in|pub)/|\\b(?:twitter|x|cal|instagram|facebook|calendly|venmo|pinterest|\
        soundcloud)\\.com/|\\b(?:t|m|paypal|about)\\.me/|(?:reddit\\.com/u(?:ser)?|bsky\\.app/profile|\
        xing\\.com/profile|gravatar\\.com/avatar|sharepoint\\.com/personal)/|(?:slack\\.com/team|zoom\\.us/my|\
        stackoverflow\\.com/users/\\d+)/|(?:gist\\.github\\.com|api\\.github\\.com/users|keybase\\.io)/|\
        ://[\\w.-]+/(?:@|(?:[\\w/]+/)?~))[\\w%.-]+|\\b(?:github\\.com|gitlab\\.com|bitbucket\\.org|\
        huggingface\\.co)/[\\w.-]+/?(?:[\\s\"?#]|$)"
      # Rule: user in an ARN.
      - ':(?:user(?:/[\w+=,.@-]+)*|federated-user|assumed-role/[\w+=,.@-]+)/[\w+=,.@-]+'
      # A name after a title.
      - "\\b(?:Mrs?|Ms|Mx|Miss|Dra?|Prof|Sir|Herrn?|Frau|Sra?|Srta|Mme|Mlle|Sig|Dott|Dhr|Mevr|MRS?|\
        DR)\\.?(?:[ _]\\p{Lu}[\\pL.'’-]*)+"
      # A word for an illness or a drug.
      - "(?i)\\b(?:diabet\\w*|cancer|tumou?r|hiv|copd|adhd|ptsd|asthma|autis\\w+|bipolar|schizo\\w+|depression|\
        anxiety|dementia|epilep\\w+|pregnan\\w+|hypertension|fibrillation|migraine|chemo\\w*|insulin|biopsy|\
        abortion|miscarriage|eczema|insomnia|obesity|lymphoma|herpes|psoriasis|syndrome|disease|disorder|\
        addiction|sertraline|warfarin|prednisone|covid|ivf|maternity|bereavement|married|divorced|widowed|\
        [a-z]{2,}(?:itis|a?emia|noma|pathy|ectomy|oscopy|oplasty|algia|phobia|dipine|thiazide|thyroxine|triptan|\
        pril|statin|azole|mycin|cillin|formin|olol|sartan|azepam|oxetine|profen|codone|(?:[^n]|[^g]n)osis))\\b"
      # What follows `name=` (so also a URL’s query), `name: ` or `--flag`.
      - '(?s)(?:=|: |--\w[\w-]*(?: |",")).+'
      # What follows `password:` and the like.
      - '(?is)(?:token|password|passwd|passphrase|secret|cookie|credential|apikey)(?::| is ).+'

  # The field rules: an attribute's name can condemn its whole value. The first rule that matches decides, so each
  # step ignores the names that an earlier rule keeps.
  redaction/secret_phrase:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[secret]'
    ignored_key_patterns:
      - ^·
    blocked_key_patterns:
      # Rule: secret phrase.
      - &secret_phrase
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:[a-z]*2fa|access|alarm|auth|authorization|backup|door|gate|login|mfa|\
        one[^a-z]?time|otp|pin|recovery|reset|security|sms|unlock|verification)[^a-z]?code|(?:access|api|auth|\
        bearer|csrf|id|oauth|refresh|secret|session)[^a-z]?token|(?:community|secure)[^a-z]?string|(?:encrypted|\
        secure[^a-z]?json|string)[^a-z]?data|(?:encrypted|secure|secured|sensitive)[^a-z]?value|(?:jsession|\
        phpsess|sess|session)[^a-z]?id|(?:key|password|token)[^a-z]?hash|(?:recovery|seed)[^a-z]?phrase|\
        code[^a-z]?verifier|from[^a-z]?literal|security[^a-z]?answer|snmp[^a-z]?community|\
        webhook[^a-z]?url)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|^communit(?:y|ie)(?:e?s)?$"

  redaction/personal_phrase:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
    blocked_key_patterns:
      # Rule: personal phrase.
      - &personal_phrase
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:account|acct|callee|caller|card|cc|contact|direct|document|fiscal|\
        flyer|house|id|identification|identity|insurance|licence|license|loyalty|medicaid|medical[^a-z]?record|\
        medicare|member|national|nhs|personal|plate|routing|sms|subscriber|tax|vat)[^a-z]?no|(?:account|acct|\
        callee|caller|card|cc|contact|direct|document|fiscal|flyer|house|id|identification|identity|insurance|\
        licence|license|loyalty|medicaid|medical[^a-z]?record|medicare|member|national|nhs|personal|plate|\
        routing|sms|subscriber|tax|vat)[^a-z]?num|(?:account|acct|callee|caller|card|cc|contact|direct|document|\
        fiscal|flyer|house|id|identification|identity|insurance|licence|license|loyalty|medicaid|\
        medical[^a-z]?record|medicare|member|national|nhs|personal|plate|routing|sms|subscriber|tax|\
        vat)[^a-z]?number|(?:applicant|approver|assignee|attendee|author|beneficiary|billing|birth|buyer|callee|\
        caller|candidate|cardholder|city|collaborator|committer|contact|creator|creditor|customer|debtor|doctor|\
        employee|family|first|fore|full|given|guest|holder|invitee|last|legal|login|maiden|manager|member|\
        middle|nick|organizer|owner|participant|passenger|patient|payee|payer|person|physician|practitioner|\
        preferred|principal|real|recipient|reporter|requester|reviewer|screen|seller|sender|shipping|shopper|\
        signer|spouse|street|student|subscriber|supervisor|sur|traveler|user)[^a-z]?name|(?:bank|\
        name[^a-z]?on)[^a-z]?account|(?:birth|dob)[^a-z]?date|(?:citizen|fiscal|government|insurance|insured|\
        medicaid|medicare|national|passport|personal|subscriber|tax|taxpayer|vat|voter)[^a-z]?id|(?:civil|\
        disability|hiv|immigration|marital|pregnancy|relationship|smoking|vaccination|veteran)[^a-z]?status|\
        (?:fiscal|post|postal|sort|zip)[^a-z]?code|(?:gamer|user)[^a-z]?tag|(?:national|personal|tax|\
        taxpayer)[^a-z]?identifier|address[^a-z]?line|bank|bank[^a-z]?detail|born[^a-z]?at|forwarded[^a-z]?for|\
        ip[^a-z]?address|license[^a-z]?plate|line[^a-z]?1|line[^a-z]?2|name[^a-z]?on[^a-z]?card|\
        national[^a-z]?identification|user[^a-z]?login|user[^a-z]?slug|\
        wire[^a-z]?routing)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|\
        list|b64)s?)*[^a-zÀ-\\x{ffff}]*$|^(?:login|nick)(?:e?s)?$"
      # Rule: pay or health phrase.
      - &pay_or_health_phrase
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:absence|leave|sick|termination|visit)[^a-z]?reason|(?:allergy|blood|\
        disability)[^a-z]?type|(?:annual|hourly|monthly|yearly)[^a-z]?base|(?:annual|household|monthly|\
        taxable)[^a-z]?income|(?:compensation|income|pay|salary|wage)[^a-z]?total|(?:condition|diagnosis|icd|\
        procedure)[^a-z]?code|(?:heart|hourly|pay|salary|wage)[^a-z]?rate|blood[^a-z]?group|body[^a-z]?weight|\
        credit[^a-z]?score|pay[^a-z]?amount|pay[^a-z]?band|pay[^a-z]?grade|sick[^a-z]?day|take[^a-z]?home|\
        total[^a-z]?comp)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$"
    allowed_values:
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  redaction/token_count:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[secret]'
    ignored_key_patterns:
      - ^·
    blocked_key_patterns:
      # Rule: token count.
      - &token_count
        '(?i)(?:(?:^|[^a-zÀ-\x{ffff}])(?:max[^a-z]?token|tokens))(?:e?s)?(?:[^a-zÀ-\x{ffff}]|$)'
    allowed_values:
      # A count stays.
      - '^\d{1,9}$'

  redaction/sid_or_connection_string:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[secret]'
    ignored_key_patterns:
      - ^·
      - *token_count
      # Rule: digest.
      - &digest
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:commit|container)[^a-z]?id|checksum|commit|digest|etag|hash|oid|ref|\
        rev|revision|sha|sha1|sha256)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|\
        preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: version.
      - &version
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])version(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|\
        plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: descriptor.
      - &descriptor
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:attribute|cache|column|component|config|document|feature|field|file|\
        flag|foreign|group|hash|idempotency|issue|item|lookup|node|object|parameter|parent|partition|project|\
        property|public|range|row|s3|setting|sort|space|translation|unique)[^a-z]?key|(?:auth|credential|key|\
        secret|token)[^a-z]?id|(?:base|bind|contract|host|listen|local|memory|server)[^a-z]?address|(?:branch|\
        file|folder)[^a-z]?name|(?:cluster|host|internal|local|node|pod|private|server)[^a-z]?ip|(?:country|\
        currency|decline|error|exit|language|locale|product|reason|response|result|status)[^a-z]?code|(?:group|\
        order|sort)[^a-z]?by|alg|algorithm|align|at|budget|color|column|count|currenc(?:y|ie)|date|duration|\
        enabled|encoding|endpoint|expir(?:y|ie)|expiration|expires|expires[^a-z]?in|field|file|folder|format|\
        height|index|lang|language|len|length|limit|line|locale|method|mode|ms|offset|path|percent|polic(?:y|\
        ie)|protocol|provider|rate|ratio|required|scope|second|size|style|template|time|timeout|timestamp|total|\
        ts|ttl|unit|uri|url|usage|verified|width)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|\
        json|plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: label.
      - &label
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:action|airline|album|app|area|artist|board|brand|browser|bucket|\
        calendar|campaign|carrier|channel|chart|class|cluster|collection|column|company|component|container|\
        cookie|country|course|dashboard|database|db|deal|department|deployment|device|domain|engine|environment|\
        event|exchange|feature|field|font|framework|function|genre|group|host|hotel|image|importance|index|\
        industry|instance|institution|job|journal|label|library|list|manufacturer|merchant|method|metric|\
        milestone|model|module|namespace|node|object|operation|operator|opportunity|order|org|organization|os|\
        package|page|phase|pipeline|plan|platform|playlist|policy|position|product|project|publisher|queue|\
        region|repo|repository|resolution|resource|room|rule|scene|schema|script|secret|server|service|sheet|\
        skill|sort|source|space|specialty|sprint|stack|stage|status|step|store|tab|table|tag|task|team|theme|\
        tier|time[^a-z]?zone|timezone|tool|topic|type|vendor|venue|view|visibility|warehouse|workflow|worksheet|\
        workspace)[^a-z]?name|categor(?:y|ie)|credit[^a-z]?note|kind|level|priorit(?:y|ie)|role|severit(?:y|ie)|\
        state|status|type)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|^use(?:e?s)?$"
      # Rule: id of a person.
      - &id_of_a_person
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:account|applicant|approver|assignee|attendee|author|beneficiary|buyer|\
        callee|caller|candidate|cardholder|collaborator|committer|contact|creator|creditor|customer|debtor|\
        doctor|employee|guest|holder|invitee|manager|member|organizer|owner|participant|passenger|patient|payee|\
        payer|person|physician|practitioner|recipient|reporter|requester|reviewer|seller|sender|shopper|signer|\
        spouse|student|subscriber|supervisor|traveler|user)[^a-z]?id|\
        principal)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|^(?:account|identit(?:y|ie)|profile|uid)(?:e?s)?$"
      # Rule: id.
      - &id
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:gid|guid|id|uuid)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|\
        str|raw|json|plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
    blocked_key_patterns:
      # Rule: sid or connection string.
      - &sid_or_connection_string
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:conn[^a-z]?str|connection[^a-z]?string|\
        sid)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: secret.
      - &secret
        "(?i)(?:(?:^|[^a-zÀ-\\x{ffff}])(?:(?:access|api|private|secret)[^a-z]?key|(?:clave|\
        clave[^a-z]?de)[^a-z]?acceso|[şs]ifre|adgangskode|auth|authentication|authorization|bearer|\
        clave[^a-z]?secreta|contrase[ñn]a|cookie|cred|credential|csrf|cvc|cvv|dsn|has[łł]o|hmac|jeton|jwt|\
        kata[^a-z]?sandi|l[öo]senord|masterauth|mat[^a-z]?khau|mdp|mnemonic|mot[^a-z]?de[^a-z]?passe|otp|parola|\
        pass|passcode|passord|passphrase|passwd|password|pat|pin|psk|pw|pwd|requirepass|salasana|salt|secret|\
        senha|session|sid|sig|signature|token|totp|xsrf)|token|password|passwd|passphrase|secret|cookie|\
        credential|apikey)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]|$)|(?:geheimzahl|kennwort|passwort|wachtwoord|\
        zugangsdaten|пароль|токен|كلمة[^a-z]?السر|كلمة[^a-z]?المرور|पासवर्ड|トークン|パスワード|令牌|口令|密码|密碼|密钥|暗証|秘密鍵|秘钥|\
        認証コード|验证码|비밀번호|암호|인증번호)"
      # Rule: bare key.
      - &bare_key
        "(?i)^key(?:e?s)?$|(?:^|[^a-zÀ-\\x{ffff}])(?:primary|\
        routing)[^a-z]?key(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: named key.
      - &named_key
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])key(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|\
        preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"

  redaction/personal:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *descriptor
      - *label
      - *id_of_a_person
      - *id
    blocked_key_patterns:
      # Rule: personal.
      - &personal
        "(?i)(?:(?:^|[^a-zÀ-\\x{ffff}])(?:(?:[ée]tat|estado)[^a-z]?civil|(?:driver|drivers)[^a-z]?license|\
        (?:nombre|nome)[^a-z]?completo|aadhaar|addr|address|adres|ahv|alamat|apellido|bairro|bban|birth|\
        birthday|birthplace|born|bsn|c[ée]dula|calle|cccd|cellphone|cellulare|celular|cep|cidade|cit(?:y|ie)|\
        citizenship|citt[àa]|ciudad|clabe|cmnd|cnp|cnpj|codice[^a-z]?fiscale|cognome|colonia|coord|coordinate|\
        correo|courriel|cpf|cpr|credit[^a-z]?card|cuil|cuit|curp|dia[^a-z]?chi|dien[^a-z]?thoai|direcci[óo]n|\
        dni|do[ğg]um|dob|domicilio|email|endere[çc]o|ethnicit(?:y|ie)|etunimi|fax|fname|geb|gender|geo|\
        geolocation|gps|hand(?:y|ie)|hetu|hkid|ho[^a-z]?ten|hometown|iban|imei|imi[ęe]|indirizzo|ip|itin|jmbg|\
        kimlik|ktp|lat|latitude|latlng|lname|lng|logradouro|lon|longitude|m[óo]vil|mail|marital|miasto|mobile|\
        morada|mrn|msisdn|nacimiento|naissance|nama[^a-z]?lengkap|nascimento|nascita|nationalit(?:y|ie)|\
        nazwisko|ngay[^a-z]?sinh|nie|nif|nik|nino|nir|niss|nom[^a-z]?complet|nom[^a-z]?de[^a-z]?famille|nric|\
        oib|ort|osoite|pan|pasaporte|passeport|passport|patronymic|pesel|phone|plz|postal|pr[ée]nom|pronoun|\
        puhelin|religion|rua|ruc|rue|rut|s[ée]cu|s[ée]curit[ée][^a-z]?sociale|sex|sexe|sexo|\
        sexual[^a-z]?orientation|sin|situation[^a-z]?familiale|sobrenome|social[^a-z]?security|soyad|soyad[ıı]|\
        ssn|stadt|stato[^a-z]?civile|steuer[^a-z]?id|straat|street|sukunimi|svnr|tanggal[^a-z]?lahir|tckn|tel|\
        telephone|ulica|urodzenia|ville|whatsapp|zip|город|имя|инн|почта|снилс|фио)|email|telephone|\
        address)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]|$)|(?:achternaam|adress|anschrift|ausweis|cifnif|cpfcnpj|dninie|\
        efternamn|efternavn|etternavn|f[öo]rnamn|f[øø]dsels|familienname|familienstand|fornavn|geboorte|geburt|\
        geschlecht|handynummer|hausnummer|kontonummer|mobilnummer|nachname|nifcif|personnummer|postleitzahl|\
        rufnummer|staatsangeh[öo]rigkeit|steuernummer|stra[ßß]e|strasse|t[ée]l[ée]phone|telefon|telefoon|\
        versichertennummer|versicherungsnummer|voornaam|vorname|wohnort|woonplaats|адрес|отчество|паспорт|\
        рождения|телефон|фамилия|الاسم|العنوان|الميلاد|الهوية|جوال|هاتف|जन्म|नाम|फोन|ふりがな|フリガナ|マイナンバー|メールアドレス|\
        ユーザー名|住址|住所|保険証|個人番号|出生|卡号|口座|名前|名字|国籍|地址|姓名|婚姻|微信号|性別|性别|户籍|手机|手機|护照|携帯|旅券|昵称|本籍|氏名|民族|生年月日|生日|用户名|电话|\
        番地|社保|籍贯|联系方式|苗字|誕生日|证件号|身份证|身分證|车牌|連絡先|邮箱|邮编|郵便番号|郵箱|配偶|银行卡|電話|계좌|생년월일|성명|성별|여권|연락처|우편번호|이름|이메일|전화|주민|\
        주소|휴대폰)|(?:address|firstname|homephone|lastname|mobilephone|ofbirth|phonenumber|username|workphone)$|\
        ^(?:aba|bsb|cif|ein|initials|race|tin)(?:e?s)?$"
      # Rule: pay, health and notes.
      - &pay_health_and_notes
        "(?i)(?:(?:^|[^a-zÀ-\\x{ffff}])(?:alergia|allerg(?:y|ie)|allergen|allergie|ant[ée]c[ée]dent|antecedente|\
        blood[^a-z]?pressure|bmi|bonus|chief[^a-z]?complaint|cholesterol|comorbidit(?:y|ie)|compensation|\
        deduction|diagn[óo]stico|diagnoses|diagnosi|diagnosis|diastolic|disabilit(?:y|ie)|disease|doen[çc]a|\
        dosage|earning|enfermedad|gaji|glucose|hba1c|health[^a-z]?condition|icd|illness|immunization|konfession|\
        l[öo]n|lab[^a-z]?result|lohn|loon|luong|m[ée]dicament|maa[şs]|maladie|malattia|medical|medicamento|\
        medication|memo|n[óo]mina|note|paycheck|payslip|pension|pregnanc(?:y|ie)|prescription|prognosis|\
        r[ée]mun[ée]ration|religione|remunera[çc][ãa]o|remuneration|retribuzione|s[íi]ntoma|salaire|salar(?:y|\
        ie)|salario|salaris|severance|sintoma|smoker|smoking|stipend|stipendio|sueldo|sympt[ôo]me|symptom|\
        systolic|tobacco|tratamiento|vaccine|vital|wage|withheld|withholding|wynagrodzenie)|salary|\
        diagnoses)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]|$)|(?:allergien|befund|behinderung|bruttolohn|diagnose|einkommen|\
        erkrankung|gehalt|krankheit|medikament|medikation|monatslohn|nettolohn|stundenlohn|диагноз|зарплат|\
        оклад|تشخيص|راتب|वेतन|アレルギー|処方|基本給|处方|奖金|宗教|工資|工资|年俸|年収|年收入|既往|時給|月給|病|症状|給与|給料|薪|血型|血液型|診断|诊断|賞与|过敏|급여|\
        병명|연봉|월급|진단)|salar(?:y|ie)$|(?:^|[^a-zÀ-\\x{ffff}])(?:drug|pay|treatment|\
        value[^a-z]?codeable[^a-z]?concept|value[^a-z]?quantity)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|\
        string|str|raw|json|plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$|^income(?:e?s)?$"
    allowed_values:
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  redaction/prose:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *descriptor
      - *label
      - *id_of_a_person
      - *id
      # Rule: thing.
      - &thing
        "(?i)^(?:[ée]tat|canal|cat[ée]gorie|categor[íi]a|devise|estado|fecha|forma|metodo|mode|modo|moeda|\
        moneda|moyen|prioridad|priorit[ée]|stato|statut|tipo|unidad|способ)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]|$)|(?:^|\
        [^a-zÀ-\\x{ffff}])(?:(?:channel|course|dashboard|folder|job|panel|product)[^a-z]?title|[ée]tat|action|\
        airline|album|app|area|art|artikel|artist|bezeichnung|board|brand|browser|calendar|campaign|carrier|\
        channel|chart|class|cluster|collection|compan(?:y|ie)|component|countr(?:y|ie)|course|created|dashboard|\
        database|deal|department|device|empresa|engine|entreprise|environment|estado|event|exchange|feature|\
        firma|font|framework|genre|group|hotel|importance|industr(?:y|ie)|institution|job|journal|label|\
        librar(?:y|ie)|manufacturer|merchant|milestone|model|modified|namespace|operation|operator|\
        opportunit(?:y|ie)|order|org|organization|os|phase|pipeline|plan|platform|playlist|position|prodotto|\
        product|producto|produit|produto|project|projekt|publisher|region|repo|repositor(?:y|ie)|resolution|\
        room|scene|service|sheet|situa[çc][ãa]o|situaci[óo]n|skill|sort|source|space|specialt(?:y|ie)|sprint|\
        stage|stato|statut|store|tab|table|tag|team|theme|tier|time[^a-z]?zone|timezone|tipo|typ|updated|vendor|\
        venue|view|visibilit(?:y|ie)|warehouse|workflow|worksheet|workspace|статус|\
        тип)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|(?:abteilung|artikelname|auftragsart|belegart|bezeichnung|buchungsart|datum|\
        einheit|gruppe|kategorie|lieferart|priorit[äa]t|produktname|status|terminart|versandart|vertragsart|\
        w[äa]hrung|zahlungsart|カテゴリ|ステータス|优先级|優先度|分类|区分|单位|単位|品名|商品名|方式|方法|日付|日時|日期|时间|状态|状態|狀態|種別|種類|类别|类型|部署|\
        部门|類型|구분|부서|상태|상품명|유형|일자)$"
    blocked_key_patterns:
      # Rule: prose.
      - &prose
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:new|old)[^a-z]?str|(?:new|old)[^a-z]?string|a[çc][ıı]klama|answer|\
        assunto|asunto|base64|bericht|betreff|bio|blob|bod(?:y|ie)|caption|causale|comentario|comment|\
        commentaire|completion|concepto|content|desc|descri[çc][ãa]o|descripci[óo]n|description|descrizione|\
        diff|excerpt|explanation|expression|feedback|html|inhalt|instruction|keyword|markdown|md|mensagem|\
        mensaje|message|messaggio|motif|motivo|msg|nachricht|nota|objet|observa[çc][ãa]o|observa[çc][õo]es|\
        observaciones|observation|oggetto|omschrijving|onderwerp|opis|opmerking|patch|plaintext|prompt|quer(?:y|\
        ie)|question|reasoning|remarque|repl(?:y|ie)|script|search|search[^a-z]?term|snippet|soql|\
        source[^a-z]?code|sql|stack|stack[^a-z]?trace|statement|stderr|stdin|stdout|subject|sujet|summar(?:y|\
        ie)|t[íi]tulo|testo|text|texte|texto|thought|titel|title|titre|transcript|\
        uwagi)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|(?:anmerkung|begr[üu]ndung|bemerkung|beschreibung|kommentar|notiz|notizen|\
        verwendungszweck|комментарий|описание|сообщение|текст|コメント|メモ|件名|備考|内容|备注|描述|摘要|本文|标题|正文|理由|留言|説明|说明|내용|\
        메모|비고|설명|제목)$"
    allowed_values:
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  redaction/person:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *descriptor
      - *label
      - *id_of_a_person
      - *id
      - *thing
      # Rule: command.
      - &command
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:cmd|cmdline|command)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|\
        string|str|raw|json|plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: filter.
      - &filter
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:cql|filter|formula|jql|where|\
        where[^a-z]?clause)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|\
        list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
    blocked_key_patterns:
      # Rule: person.
      - &person
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:(?:account|display)[^a-z]?name|(?:act|acting|run)[^a-z]?as|actor|admin|\
        alias|alumno|applicant|approver|assigned|assignee|attendee|auteur|author|autor|bcc|behalf|\
        behalf[^a-z]?of|beneficiar(?:y|ie)|buyer|by|callee|caller|candidate|cardholder|cc|cliente|collaborator|\
        colleague|commenter|committer|contact|contacto|contato|contributor|creator|creditor|customer|debtor|\
        delegate|delegated[^a-z]?to|destinataire|destinatario|dipendente|doctor|donor|editor|empleado|\
        employ[ée]|employee|exp[ée]diteur|father|follower|friend|from|funcion[áa]rio|gebruiker|guardian|guest|\
        handle|holder|impersonate|individual|informant|instagram|interviewer|invitee|kin|klant|klient|\
        kullan[ıı]c[ıı]|lead|linkedin|login|m[ée]decin|m[ée]dico|m[üu][şs]teri|maintainer|manager|medewerker|\
        member|mention|mentor|merger|mittente|moderator|mother|nick|nurse|on[^a-z]?call|oncall|organizer|owner|\
        paciente|participant|passenger|patient|payee|payer|paziente|people|performer|person|physician|poster|\
        pracownik|practitioner|pusher|recipient|recruiter|remetente|remitente|rep|reporter|requester|resident|\
        responder|respons[áa]vel|responsable|reviewer|salari[ée]|seller|sender|shopper|signer|skype|speaker|\
        spouse|student|submitter|subscriber|supervisor|teacher|teammate|telegram|titular|to|traveler|traveller|\
        twitter|uploader|upn|user|usuario|utente|utilisateur|voter|watcher|\
        who)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|(?:absender|ansprechpartner|arzt|bearbeiter|benutzer|empf[äa]nger|\
        empfaenger|handle|inhaber|kunde|mieter|mitarbeiter|nutzer|автор|клиент|пациент|получатель|пользователь|\
        сотрудник|人|员工|宛名|客户|客户名称|担当|用户|社員|者|顧客名|고객명|담당자|수령인|자|작성자)$|^(?:famil(?:y|ie)|first|given|last|\
        middle)(?:e?s)?$"
    allowed_values:
      # An id stays; letters with a few digits after them may be a login.
      - '^(?:\d{1,9}|[A-Za-z]{1,4}[_-]\w*\d\w*|[A-Z]\w?\d\w*|[\da-f-]{24,36}|me|true|false)$'
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  redaction/error:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *descriptor
      - *label
      - *id_of_a_person
      - *id
      - *thing
      - *command
      - *filter
      - *person
    blocked_key_patterns:
      # Rule: error.
      - &error
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:err|erreur|erro|error|errore|exception|failure|fehler|エラー|\
        错误)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-zÀ-\\x{ffff}]*$|^detail(?:e?s)?$"
      # Rule: bare name.
      - &bare_name
        "(?i)^(?:isim|naam|nama|name|namn|navn|nimi|名|姓)(?:e?s)?$|^(?:nom|nombre|\
        nome)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]|$)"
      # Rule: party.
      - &party
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])(?:billing[^a-z]?detail|child|client|destination|driver|location|name|\
        origin|parent|shipping|tenant)(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|plain|\
        preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
      # Rule: code.
      - &code
        "(?i)(?:^|[^a-zÀ-\\x{ffff}])code(?:e?s)?(?:[^a-zÀ-\\x{ffff}]+(?:value|val|data|string|str|raw|json|\
        plain|preview|list|b64)s?)*[^a-zÀ-\\x{ffff}]*$"
    allowed_values:
      # An identifier or a status code stays; a capitalised word or several words may be a name.
      - '^(?:[a-z_@./][\w@./:+-]*|[A-Z][A-Z_]*|[A-Z][a-zA-Z]*[\d_./-][\w./-]*|-\d{1,5}|\d{1,3})$'
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  # Undoes transform/prepare. An attribute whose name a value rule changed is no longer in the list, and is dropped.
  transform/restore:
    error_mode: propagate # If a statement fails, the request is refused rather than passed on.
    trace_statements:
      - &restore_resource
        context: resource
        statements:
          - set(resource.schema_url, resource.attributes["·schema_url"])
          - set(resource.cache["keys"], resource.attributes["·keys"])
          - delete_matching_keys(resource.attributes, "^·")
          - replace_all_patterns(resource.attributes, "key", "·", "")
          - keep_keys(resource.attributes, Split(resource.cache["keys"], ","))
      - &restore_scope
        context: scope
        statements:
          - set(scope.name, scope.attributes["·name"])
          - set(scope.version, scope.attributes["·version"])
          - set(scope.schema_url, scope.attributes["·schema_url"])
          - set(scope.cache["keys"], scope.attributes["·keys"])
          - delete_matching_keys(scope.attributes, "^·")
          - replace_all_patterns(scope.attributes, "key", "·", "")
          - keep_keys(scope.attributes, Split(scope.cache["keys"], ","))
      - context: span
        statements:
          - set(span.cache["scrubbed"], span.attributes["·scrubbed"]) where span.attributes["·scrubbed"] != nil
          - set(span.name, span.attributes["·name"])
          - set(span.status.message, span.attributes["·status.message"])
          - set(span.cache["keys"], span.attributes["·keys"])
          - delete_matching_keys(span.attributes, "^·")
          - replace_all_patterns(span.attributes, "key", "·", "")
          - keep_keys(span.attributes, Split(span.cache["keys"], ","))
          - merge_maps(span.attributes, span.cache["scrubbed"], "upsert") where span.cache["scrubbed"] != nil
      - context: spanevent
        statements:
          - set(spanevent.name, spanevent.attributes["·name"])
          - set(spanevent.cache["keys"], spanevent.attributes["·keys"])
          - delete_matching_keys(spanevent.attributes, "^·")
          - replace_all_patterns(spanevent.attributes, "key", "·", "")
          - keep_keys(spanevent.attributes, Split(spanevent.cache["keys"], ","))
    metric_statements:
      - *restore_resource
      - *restore_scope
      - context: datapoint
        statements:
          - set(datapoint.cache["keys"], datapoint.attributes["·keys"])
          - delete_matching_keys(datapoint.attributes, "^·")
          - replace_all_patterns(datapoint.attributes, "key", "·", "")
          - keep_keys(datapoint.attributes, Split(datapoint.cache["keys"], ","))
