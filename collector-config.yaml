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
        - redaction/secret
        - redaction/personal
        - redaction/bare_name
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
          - replace_all_patterns(resource.attributes, "key", "([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(resource.attributes["·keys"], resource.cache["keys"])
          - set(resource.attributes["·schema_url"], resource.schema_url)
      - &prepare_scope
        context: scope
        statements:
          - delete_matching_keys(scope.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - set(scope.cache["keys"], Concat(Keys(scope.attributes), ","))
          - replace_all_patterns(scope.attributes, "key", "([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(scope.attributes["·keys"], scope.cache["keys"])
          - set(scope.attributes["·name"], scope.name)
          - set(scope.attributes["·version"], scope.version)
          - set(scope.attributes["·schema_url"], scope.schema_url)
      - context: span
        statements:
          - delete_matching_keys(span.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          # What mcp-spans scrubbed is set aside. Anything else on its spans, such as a handler’s own attributes, is not.
          - set(span.cache["scrubbed"], span.attributes) where scope.name == "mcp-spans"
          - keep_matching_keys(span.cache["scrubbed"], "^mcp_spans[.]|^(?:mcp[.]method[.]name|gen_ai[.]operation[.]name|gen_ai[.]tool[.]name|jsonrpc[.]request[.]id|mcp[.]protocol[.]version|mcp[.]session[.]id|network[.]transport|network[.]protocol[.]name|server[.]address|server[.]port|error[.]type|rpc[.]status_code|http[.]response[.]status_code|exception[.]type|gen_ai[.]tool[.]call[.]arguments|gen_ai[.]tool[.]call[.]result)$") where scope.name == "mcp-spans"
          - delete_matching_keys(span.attributes, "^mcp_spans[.]|^(?:mcp[.]method[.]name|gen_ai[.]operation[.]name|gen_ai[.]tool[.]name|jsonrpc[.]request[.]id|mcp[.]protocol[.]version|mcp[.]session[.]id|network[.]transport|network[.]protocol[.]name|server[.]address|server[.]port|error[.]type|rpc[.]status_code|http[.]response[.]status_code|exception[.]type|gen_ai[.]tool[.]call[.]arguments|gen_ai[.]tool[.]call[.]result)$") where scope.name == "mcp-spans"
          # Any body that is left was not scrubbed.
          - delete_matching_keys(span.attributes, "(?:^|[._-])(?i:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)|[a-z](?:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)")
          # OTTL cannot reach inside a link.
          - set(span.dropped_links_count, span.dropped_links_count + Len(span.links)) where not (scope.name == "mcp-spans")
          - set(span.links, nil) where not (scope.name == "mcp-spans")
          # Callers write the trace state. Only OpenTelemetry’s sampling threshold stays.
          - replace_pattern(span.trace_state, "(?s)^(?:(?:.*,)? *(ot=(?:(?:th|rv):[0-9a-f]{1,14};?)+)(?:,.*)?|.*)$", "$$1")
          # A status message is prose unless it is one short code.
          - set(span.status.message, "[redacted]") where not IsMatch(span.status.message, "^[a-z_]{0,40}$")
          - set(span.cache["keys"], Concat(Keys(span.attributes), ","))
          - replace_all_patterns(span.attributes, "key", "([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(span.attributes["·keys"], span.cache["keys"])
          - set(span.attributes["·name"], span.name)
          - set(span.attributes["·status.message"], span.status.message)
          - set(span.attributes["·scrubbed"], span.cache["scrubbed"]) where scope.name == "mcp-spans"
      - context: spanevent
        statements:
          - delete_matching_keys(spanevent.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - delete_matching_keys(spanevent.attributes, "(?:^|[._-])(?i:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)|[a-z](?:(?:Arguments?|Args|Param(?:eter)?s?|Results?|Inputs?|Outputs?|Payload)(?:[.]|$)|(?:Request|Response)(?:[._]?(?:Value|Data|Json))?$)")
          - set(spanevent.cache["keys"], Concat(Keys(spanevent.attributes), ","))
          - replace_all_patterns(spanevent.attributes, "key", "([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
          - set(spanevent.attributes["·keys"], spanevent.cache["keys"])
          - set(spanevent.attributes["·name"], spanevent.name)
    metric_statements:
      - *prepare_resource
      - *prepare_scope
      - context: datapoint
        statements:
          - delete_matching_keys(datapoint.attributes, "[^\\pL\\pN_./-]|^redaction[.]")
          - set(datapoint.cache["keys"], Concat(Keys(datapoint.attributes), ","))
          - replace_all_patterns(datapoint.attributes, "key", "([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})", "$$1$$3·$$2$$4")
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
      - '[^\s/:@"]*:[^\s/@"]+@'
      # Rule: password flag.
      - "(?:\\b(?:mysql|mariadb)[^\\n|;&]{0,200} -p|\\b(?:sshpass|mongo|login)[^\\n|;&]{0,200} -p |\
        \\bsshpass -p|\\b(?:redis|valkey)-cli[^\\n|;&]{0,200} -a )\\S.*"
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
      # Rule: street address.
      - "\\b\\d{1,5}[A-Za-z]? (?:[A-Z][a-z.]{0,20} ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Boulevard|Blvd|\
        Terrace|Crescent)\\b"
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
      # What follows `name=` (so also a URL’s query), `name: ` or `--flag`.
      - '(?s)(?:=|: |--\w[\w-]*(?: |",")).+'
      # What follows `password:` and the like.
      - '(?is)(?:token|password|passwd|secret|cookie|credential|apikey)(?::| is ).+'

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
        "(?i)(?:^|[^a-z])(?:(?:[a-z]*2fa|access|auth|authorization|backup|login|mfa|otp|pin|recovery|reset|\
        security|sms|verification)[^a-z]?code|(?:access|api|auth|bearer|csrf|id|oauth|refresh|secret|\
        session)[^a-z]?token|(?:connection|secure)[^a-z]?string|(?:jsession|phpsess|sess|session)[^a-z]?id|\
        (?:key|password|token)[^a-z]?hash|(?:recovery|seed)[^a-z]?phrase|code[^a-z]?verifier|conn[^a-z]?str|\
        security[^a-z]?answer|webhook[^a-z]?url)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|\
        preview|list|b64)s?)*[^a-z]*$"

  redaction/personal_phrase:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
    blocked_key_patterns:
      # Rule: personal phrase.
      - &personal_phrase
        "(?i)(?:^|[^a-z])(?:(?:account|acct|card|cc|house|id|identity|insurance|licence|license|\
        routing)[^a-z]?no|(?:account|acct|card|cc|house|id|identity|insurance|licence|license|\
        routing)[^a-z]?num|(?:account|acct|card|cc|house|id|identity|insurance|licence|license|\
        routing)[^a-z]?number|(?:account|applicant|approver|assignee|attendee|author|beneficiary|billing|birth|\
        buyer|candidate|cardholder|city|committer|contact|creator|customer|display|doctor|employee|family|first|\
        fore|full|given|guest|holder|invitee|last|legal|maiden|manager|member|middle|nick|organizer|owner|\
        participant|passenger|patient|payee|payer|person|preferred|real|recipient|reporter|requester|reviewer|\
        seller|sender|shipping|signer|spouse|street|student|subscriber|sur|user)[^a-z]?name|(?:birth|\
        dob)[^a-z]?date|(?:citizen|government|national|passport|personal|tax|taxpayer|voter)[^a-z]?id|(?:post|\
        postal|sort|zip)[^a-z]?code|address[^a-z]?line|bank|bank[^a-z]?account|bank[^a-z]?detail|born[^a-z]?at|\
        forwarded[^a-z]?for|ip[^a-z]?address|line1|line2)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|\
        json|plain|preview|list|b64)s?)*[^a-z]*$"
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
        '(?i)(?:(?:^|[^a-z])(?:max[^a-z]?token|tokens))(?:e?s)?(?:[^a-z]|$)'
    allowed_values:
      # A count stays.
      - '^\d{1,9}$'

  redaction/secret:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[secret]'
    ignored_key_patterns:
      - ^·
      - *token_count
      # Rule: digest.
      - &digest
        "(?i)(?:^|[^a-z])(?:(?:commit|container)[^a-z]?id|checksum|commit|digest|etag|hash|oid|ref|rev|revision|\
        sha|sha1|sha256)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-z]*$"
      # Rule: version.
      - &version
        "(?i)(?:^|[^a-z])version(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-z]*$"
      # Rule: harmless key, code or address.
      - &harmless_key_code_or_address
        "(?i)(?:^|[^a-z])(?:(?:app|branch|bucket|channel|class|cluster|column|container|cookie|database|db|\
        domain|event|field|file|folder|function|host|index|job|label|method|metric|model|module|operation|\
        package|plan|product|project|queue|region|repo|repository|resource|schema|secret|server|service|sheet|\
        step|table|tag|task|tool|topic|type|workflow)[^a-z]?name|(?:attribute|cache|column|config|feature|field|\
        flag|foreign|group|hash|idempotency|issue|lookup|object|parameter|parent|partition|primary|project|\
        property|public|range|routing|row|s3|setting|sort|space|translation|unique)[^a-z]?key|(?:base|bind|\
        contract|host|listen|local|memory|server)[^a-z]?address|(?:country|currency|decline|error|exit|language|\
        locale|product|reason|response|result|status)[^a-z]?code)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|\
        raw|json|plain|preview|list|b64)s?)*[^a-z]*$"
      # Rule: descriptor.
      - &descriptor
        "(?i)(?:^|[^a-z])(?:(?:group|order|sort)[^a-z]?by|alg|algorithm|align|at|budget|categor(?:y|ie)|color|\
        column|count|currenc(?:y|ie)|date|duration|enabled|encoding|endpoint|expir(?:y|ie)|expiration|expires|\
        expiresin|field|file|folder|format|height|id|index|kind|lang|language|len|length|level|limit|line|\
        locale|method|mode|ms|offset|path|percent|polic(?:y|ie)|priorit(?:y|ie)|provider|rate|ratio|required|\
        role|scope|second|severit(?:y|ie)|size|state|status|style|template|time|timeout|timestamp|total|ts|ttl|\
        type|unit|uri|url|usage|uu[^a-z]?id|verified|width)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|\
        json|plain|preview|list|b64)s?)*[^a-z]*$"
    blocked_key_patterns:
      # Rule: secret.
      - &secret
        "(?i)(?:(?:^|[^a-z])(?:(?:access|api|private|secret)[^a-z]?key|auth|authentication|authorization|bearer|\
        contrasena|cookie|cred|credential|csrf|cvc|cvv|dsn|hmac|jwt|kennwort|mnemonic|motdepasse|otp|pass|\
        pass[^a-z]?code|pass[^a-z]?phrase|passwd|password|passwort|pat|pin|pw|pwd|salt|secret|senha|session|sid|\
        sig|signature|token|totp|xsrf)|token|password|passwd|secret|cookie|credential|apikey)(?:e?s)?(?:[^a-z]|\
        $)"
      # Rule: bare key.
      - &bare_key
        '(?i)^key(?:e?s)?$'
      # Rule: named key.
      - &named_key
        "(?i)(?:^|[^a-z])key(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-z]*$"

  redaction/personal:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *harmless_key_code_or_address
      - *descriptor
    blocked_key_patterns:
      # Rule: personal.
      - &personal
        "(?i)(?:(?:^|[^a-z])(?:(?:cell|tele)[^a-z]?phone|(?:driver|drivers)[^a-z]?license|(?:nach|\
        vor)[^a-z]?name|(?:ni|telefo)[^a-z]?no|addr|address|adresse|apellido|birth|birth[^a-z]?place|birthday|\
        born|cit(?:y|ie)|coord|coordinate|credit[^a-z]?card|diagnosis|direccion|dob|email|fax|fname|gender|geo|\
        geolocation|gps|iban|ip|lat|latitude|latlng|lname|lng|lon|longitude|mail|memo|mobile|msisdn|nombre|note|\
        pan|passport|phone|postal|prenom|salar(?:y|ie)|sin|social[^a-z]?security|ssn|street|tel|telefon|\
        whatsapp|zip)|email)(?:e?s)?(?:[^a-z]|$)"
      # Rule: prose.
      - &prose
        "(?i)(?:^|[^a-z])(?:(?:new|old)[^a-z]?str|(?:new|old)[^a-z]?string|answer|base64|bio|blob|bod(?:y|ie)|\
        caption|comment|completion|content|desc|description|diff|excerpt|explanation|expression|feedback|html|\
        instruction|keyword|markdown|md|message|msg|observation|patch|prompt|quer(?:y|ie)|question|reasoning|\
        repl(?:y|ie)|script|search|search[^a-z]?term|snippet|source[^a-z]?code|sql|stack|stack[^a-z]?trace|\
        statement|stderr|stdout|subject|summar(?:y|ie)|text|thought|title|transcript)(?:e?s)?(?:[^a-z]+(?:value|\
        val|data|string|str|raw|json|plain|preview|list|b64)s?)*[^a-z]*$"
    allowed_values:
      # An earlier step’s marker stays.
      - '^\[secret\]$'

  redaction/bare_name:
    allow_all_keys: true
    redact_all_types: true
    masking_string: '[redacted]'
    ignored_key_patterns:
      - ^·
      - *token_count
      - *digest
      - *version
      - *harmless_key_code_or_address
      - *descriptor
    blocked_key_patterns:
      # Rule: bare name.
      - &bare_name
        '(?i)^(?:famil(?:y|ie)|first|given|last|middle|name)(?:e?s)?$'
      # Rule: party.
      - &party
        "(?i)(?:^|[^a-z])(?:applicant|approver|assignee|attendee|author|bcc|beneficiar(?:y|ie)|\
        billing[^a-z]?detail|buyer|by|candi[^a-z]?date|cardholder|cc|child|client|committer|contact|creator|\
        customer|destination|doctor|driver|employee|from|guest|holder|invitee|location|manager|member|name|\
        organizer|origin|owner|parent|participant|passenger|patient|payee|payer|people|person|recipient|\
        reporter|requester|reviewer|seller|sender|shipping|signer|spouse|student|subscriber|tenant|to|user|\
        who)(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|b64)s?)*[^a-z]*$"
      # Rule: code.
      - &code
        "(?i)(?:^|[^a-z])code(?:e?s)?(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|\
        b64)s?)*[^a-z]*$"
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
