// The words that labels are made of. A word that is not here may be a name, so given names stay out, even most of
// those that are words too (mark, bill, grace). A surname may be in: the given name beside it gives the pair away.

export const EVERYDAY_WORDS = `
  ability able abort about above absence absent absolute abstract abuse academic accent accept access accessory
  accident accommodate according account accountant accounting accrual accrue accuracy accurate ache achieve acid
  acknowledge acme acoustic acquire across act action activate active activity actor actual adapt adapter add addon
  address adequate adjacent adjust admin administrator admission admit adopt adult advance advanced adventure
  advertise advice advisor aerial affair affect affiliate afford africa after afternoon again against age agency
  agenda agent agentic aggregate aggressive agile ago agree agriculture ahead aid air aircraft airfare airline airport
  aisle alarm album alcohol alert algebra algorithm alias align alive all allergy alliance allocate allow allowlist
  alloy almond almost alone along alpha alphabet already also alter alternate alternative altitude always amateur
  ambient ambulatory amend america american americas among amount amplify amsterdam analysis analyst analytics analyze
  anchor ancient and android angle animal animation anniversary announce annual anomaly anonymous another answer
  antarctica anticipate antique any anyone anything apartment app apparel appeal appear append appetite apple
  appliance applicant apply appoint appraisal apprentice approach appropriate approval approve approver apr april
  apron arabic arbitrary arch architect architecture archive arctic are area arena argentina argument arithmetic arm
  armor around array arrival arrive arrived arrow article artifact artificial artist asap ascend asia asian ask aspect
  assemble assembly assert assess asset assign assignee assist assistant associate assume assurance async asynchronous
  athens athletic atlanta atlantic atmosphere atom attach attack attempt attend attendance attendee attic attitude
  attract attribute auckland auction audience audio audit aug augment august australia australian austria auth authentic
  authenticate author authority authorize auto automate automatic automotive autumn availability available avenue
  average avoid await award aware away axis baby back backend backfill background backlog backoff backpack backtrace
  backup backward backyard bacon bad badge bag bagel baggage bake bakery balance balancer balcony ball balloon bamboo
  banana band bandwidth bangalore bangkok bank banner bar barcelona bare barrel barrier base baseball baseline
  basement basic basket basketball batch bath bathroom battery battle beach beacon beam bean bearer bearing beauty
  became because become bed bedroom beef been beer before begin beginner beginning begun behave behavior behaviour
  behind beijing being belgium believe below belt bench benchmark benefit berlin berry best beta better between
  beverage beyond bicycle bid big bigger bike billable billed billing bin binary bind binding biography biology birth
  birthdate birthday biscuit bit bitmap bitter biweekly black blacklist blade blank blanket blast blaze blend blender
  blind blob block blocker blocklist blog bloom blouse blue blues blur board boarding boat body bold bolt bone bonus
  book bookcase booked booking bookkeeping bookmark bool boolean boost boot booth bootstrap border borrow boss boston
  bot both bottle bottom bought bounce bound boundary boutique bowl box bracket brain brake branch brand brass brave
  brazil breach bread break breakdown breakfast breakpoint breath breeze brew brick bridge brief bright brightness
  brilliant bring britain british broad broadcast broken broker bronze brought browse browser brush brussels bubble
  bucket budapest buddy budget buffer bug bugfix build builder building built bulb bulk bullet bump bundle bundler
  burden bureau burger burn burst bus business busy but butter butterfly button buy buyer bypass byte bytecode cabin
  cabinet cable cache cafe cafeteria cairo cake calculate calculator calculus calendar california call callback caller
  calm came camera camp campaign campus can canada canadian canal canary cancel candidate candle cannot canonical
  canvas canyon cap capability capacity capital capsule captain caption capture car caramel carbon card cardigan
  cardio care career cargo carpet carrier carrot carry cart cascade case cash cast castle casual cat catalog catalogue
  catalyst catch category caught cause cave ceiling celebrate cell cellar cement center central centre ceramic cereal
  ceremony certain certificate certify chain chair challenge chamber champion change changelog changeset channel chaos
  chapter character charge chargeback charger charm charset chart chat cheap cheaper check checkbox checklist checkout
  checkpoint checksum checkup cheer cheese chemical chemistry cherry chess chicago chicken chief child children chile
  chill china chinese chip chocolate choice choose chore chosen chunk churn churned cider cinema cinnamon ciphertext
  circle circuit circular citizen city civil claim clarify class classic classical classify classroom clause clean
  cleanup clear clearance clerk clever click client climate climb clinic clip clock clone close closet closure cloth
  clothing cloud cloudy club cluster clutch coach coast coastal coat cocktail coconut code codebase codec coffee
  cohort coin cold collapse collar collect collector college colombia colony color colour column combat combine combo
  come comedy comet comfort comic comma command comment commerce commercial commit committee common community commute
  compact compaction companion company compare comparison compass compatible compensate compete competitor compile
  compiler complaint complement complete complex compliance compliant component compose composite compost compress
  compute computer concept concern concert conclude concrete concurrent conduct conference confidence confidential
  config configure confirm conflict confuse connect connector conquer conscious consent consider consist consistent
  console constant constraint construct constructor consult consultant consume consumer contact contain container
  contemporary content contest context continent continue continuous contract contractor contrast contribute
  contributor control controller convenient conventional conversion convert cookie cool cooling coordinate coordinator
  copenhagen copper copy cord core corner coroutine corp corporate correct cost cottage cotton could council count
  counter country county coupe coupon courier course court cover coverage cozy crack craft crash crate crawl crawler
  cream create creative creator credential credit creek crew cricket crisis crisp criteria critical cronjob crop cross
  crowd crown cruise crypto cube cultural culture cumulative cup curious currency current curriculum curry cursor
  curtain curve cushion custom customer customize cut cycle cycling czech daemon daemonset daily dairy damage dance
  danger dark dash dashboard data database datacenter dataset datasource datastore date datetime day deactivate dead
  deadline deadlock deal dealer debate debit debt debug debugger dec decade december decent decide decimal deck
  declare decline decode decoder decor decorator decrease decrypt dedicate deduct dedupe deep default defect defend
  defer define degrade degree delay delegate delete delhi delicate delight delimiter delinquent deliver delivery delta
  deluxe demand demo denim denmark dense dental deny depart department depend dependency dependent deploy deployer
  deposit depot deprecate deprecated depreciation depth deputy derive descend describe deserialize desert deserve
  design designer desire desk desktop dessert destroy detach detail detect determine dev develop developer device
  devtools diagnosis diagnostic diagram dial dialog diary did diesel diet diff differ difference different difficult
  digest digit digital diligence dim dimension dine dinner dinosaur diploma direct direction director directory dirty
  disable disaster discard discharge discipline disco disconnect discount discover discovery discrete discuss dish
  dishwasher disk dismiss dispatch display dispute distance distinct distribute distributor district diverse divide
  dividend divider divine doc dock doctor document documentary does dog doing dollar domain domestic donate done donor
  door doorbell doorway dormant dot double down downgrade download downstairs downstream downtime draft drag dragon
  drain drama draw drawer drawing drawn dress dresser drift drill drink drive driven driver driveway driving drizzle
  drop dropdown drum dry dryer dual dubai dublin due dummy dump duplicate during dusk dust dutch duty duvet dynamic
  each eager eagle earlier early earn earth easier easily east eastern easy eat echo eco economics economy edge
  edinburgh edit editor editorial educate effect effective efficiency efficient effort egg egypt eight either elastic
  elect electric electricity electronic elegant element elevator eleven eligible eliminate elite else email embassy
  embed emerge emergency emit emitter emoji emotion emphasis empire employ employee employer empty enable enamel
  enclose encode encoder encounter encourage encrypt end endless endpoint energy enforce engage engine engineer
  england english engrave enhance enjoy enormous enough enquiry enrich enrol enroll ensure enter enterprise entertain
  entire entity entrance entry entryway envelope environment envision epic episode equal equip equity equivalent era
  erase error escalate escalation escape espresso essay essence essential essentials establish estate estimate eternal
  ethics
  euro europe european evaluate even evening event eventual ever every everyone everything evict evidence evolve exact
  exam example exceed excellent except excess excessive exchange excite exclude exclusive excuse exec execute
  executive exempt exercise exhaust exhibit exist exit exotic expand expect expedite expedition expenditure expense
  expensive experience experiment expert expire expiry explain explicit explore explorer exponential export exporter
  expose express extend external extra extract extreme fabric fabulous facade face facility fact factor factory fail
  failover failsafe failure faint fair fake fall fallback fallen false familiar family famous fan fancy fantasy far
  fare farewell farm fashion fast faster fatal fault favorite favourite feat feather feature feb february federal fee
  feed feedback feel felt fence ferry fertilizer festival fetch few fiber fiction field fierce fifth fifty fight
  figure file filename filesystem fill film filter final finalize finance financial find finding fine finger finish
  finland fire firewall firm firmware first fiscal fish fit fitness five fix fixture flag flaky flame flamegraph flash
  flask flat flavor fleet flex flight flip float flood floor flour flow flower fluid flush fly foam focus fog fold
  folder folk follow follower followup font food foot football footer footwear for forbidden force forecast foreign
  forest forever forget forgotten fork form formal format formatter former formula fortune forty forum forward fossil
  found foundation founder fountain four fourth foyer fraction fragile fragment frame framework france frankfurt fraud
  fraudulent free freelance freeze freezer freight french frequency frequent fresh fri friday fridge friend friendly
  from front frontend frontier frontmatter frozen fruit fuel fulfil fulfill fulfilled fulfillment full fullscreen fun
  fund
  fundamental funnel furniture further fusion future fuzzy gadget gain galaxy gallery game gamma gap garage garden
  garlic garment gas gasket gate gateway gather gauge gave gear gender general generate generator generic geneva gentle
  genuine geography geometry german germany get giant gift give giveaway given glacier glass global glossary glove
  glow goal goes going gold golf gone good got gourmet govern governance grade graduate grain gram grammar grand
  granite grape graph graphic graphite grass gravity gray great greater greece green grey grid grill grind grip
  grocery gross ground group grow grown growth guarantee guard guess guest guide guideline guitar gym habit had hail
  half hallway halt hamburg hammer hand handbook handle handler handmade handoff hang happy harbor harbour hard
  harvest has hash hashtag hat have hazard head headcount header headless headline headphone headset health healthcare
  healthy heap hear heart heartbeat heat heater heating heatmap heavy height held hello helmet help helpdesk helper
  helpful helsinki her herb here heritage hero hers hex hidden hide high higher highest highlight hike him hindi hinge
  hint hip hire his history hit hobby hockey hold holder holding holiday hollow home homepage homework honest hong
  honor hoodie hook horizon horizontal horror horse hose hospital hospitality host hostname hot hotel hotfix hotkey
  hour hourly house household hover how however hub huge human humidifier humidity hundred hungary hybrid hygiene ice
  iceland icon idea ideal idempotent identifier identify identity idle iframe ignore illuminance illustrate image
  imagine immediate immune impact imperial implement implicit import importance important importer impression improve
  inactive inbound inbox inc incentive inch incident include income incoming incomplete incorrect increase increment
  incremental independent index indexer india indicate indicator indie individual indonesia indoor industrial industry
  infer inference infinite influence info inform infra infrastructure ingest ingredient ingress inherit init initial
  initialize initializer initiative inject ink inline inner innovate inpatient input inquiry insecure insert inside
  insight inspect inspire install instance instant instead institute instrument insufficient insurance intake integer
  integrate integrity intelligence intense intent interact interactive interest interface interim intermediate intern
  internal international internet interpolate interrupt interval interview into intro invalid invent inventory invest
  investigate investor invisible invite invoice invoiceable invoke ireland iron irrigate island isolate issue issuer
  istanbul italian italy item iterate iterator itinerary its itself jacket jakarta jam january japan japanese jazz
  jeans jewel jewelry job join joint journal journey judge jug juice jul july jump jumper june jungle junior junk just
  keep kenya kept kernel kettle key keyboard keychain keynote keyspace keyword kick kickoff kid kill kilo kind kingdom
  kiosk kit kitchen knew knife knitwear know knowledge known korea korean kubeconfig kyoto lab label labor laboratory
  lagoon lagos lake lamp land landscape language lantern laptop large larger laser last late latency later lateral
  latest latte launch laundry law lawn layer layout layover lazy lead leader leadership leak lean learn lease least
  leather leave lecture ledger left legacy legal legend legitimate leisure lemon lend length lens less lesson let
  letter lettuce level liability lib library licence license life lifecycle lifetime lift light lightweight like
  likely limit line linear linen link lint linter liquid lisbon list listen listener listing lite literacy literal
  literature little live liveness load loadbalancer loader loan lobby local locale locate lock locker lockfile loft
  log logger logic logical login logistics logo logout london long longer look lookalike lookup loop loose lose loss
  lost lot loud lounge low lower lowercase lowest loyalty ltd lucky luggage lunar lunch luxury machine macro made
  madrid magazine magic magnet mail mailbox mailer main mainnet maintain maintainer maintenance major majority make
  maker malaysia manage manager manchester mandatory mango manifest manual manufacture manufacturer many map mapper
  mapping mar marathon marble march margin marine marker market marketing marketplace markup mask mass master mat
  match matcher material math matrix matte matter mattress mature maximum may maybe meal mean meant measure meat
  mechanic mechanism medal media median medical medication medicine medium meet meeting melbourne member memo memorial
  memory mental mention mentor menu merchant merge merit mesh message messenger meta metadata metal meter method
  metric metro mexico miami micro microservice microwave mid middle midnight might migrate milan mild mileage
  milestone military milk million millisecond mind mine mineral mini minimal minimum minor mint minus minute miracle
  mirror misc mismatch miss mission mix mobile mock modal mode model moderate moderator modern modest modifier modify
  module moment momentum mon monday money monitor monkey mono monorepo month monthly montreal mood moral more morning
  mortgage moscow most motion motive motor motorcycle mount mountain mouse move movie mower much muffin mug multi
  multipart multiple multiplier mumbai munich museum mushroom music must mute mutex mutual mystery mystic nail nairobi
  name namespace narrative narrow nation national nationality native natural nature navigate navy near nearest nebula
  necessary need negative negotiate neighbor neighbourhood neither neon nest net netherlands network neutral never new
  newer newest news newsletter next nice niche nickname nigeria night nightly nine nobody node noise nominal none
  nonstop noodle noon nor nordic normal north northern norway noshow not notable note notebook nothing notice notify
  nov novel november now nozzle nuclear null nullable number numeric nurse nursery nurture nurturing nut nutrition
  nylon oak oasis object objective observability observe observer obsolete obstacle obtain occasion occupancy occupy
  occur ocean oct october odd off offboard offboarding offer office officer official offline offset offsite often ohio
  oil okay old older oldest olympic omit onboard onboarding once one ongoing onion online only onsite open opening
  opera operate operational operator opinion opportunity oppose ops opt optical optimize option optional oral orange
  orbit orchestrator order ordinary oregon org organic organize organizer orient origin original orphan osaka oslo
  other otherwise our ours out outage outbound outbox outcome outdoor outer outerwear outfit outgoing outlet outline
  outlook outpatient output outreach outside outstanding oven over overage overall overcast overdraft overdue overfit
  overflow overhead overlap overlay overnight overridden override overtime overview overwrite own owner oxygen pace
  pacific pack package packet pad page pager paginate paid paint pair pakistan palace pallet pan panel panic pantry
  paper paradise paragraph parallel param parameter parameterize parcel parent parental park parking parse parser part
  partial partially participant particular partner party pass passage passenger passion passive passport password past
  pasta paste pastry patch path patient patio pattern pause pavilion pay payable payee payer payload payment payout
  payroll
  peace peach peak peanut peer pen penalty pencil pending pension people pepper per percent percentage perfect perform
  performance period permanent permission permit persist persistent person personal personnel perspective peru pet
  pharmaceutical pharmacy phase philippines philosophy phone photo phrase physics piano pick picker pickup picnic
  picture pie piece pigment pilates pillar pillow pilot pin ping pink pioneer pipe pipeline pitch pivot pixel pizza
  place
  placeholder plain plaintext plan plane planet plank planner plant plastic plate platform platinum play playback
  playbook player playground playlist plaza pleasant please pledge plenty plot plug plugin plumb plus pocket pod
  podcast poetry point poland polar policy polish political poll polyester polyfill polygon pond pool poor pop popcorn
  popular popularity popup porch pork port portable portal portfolio portrait portugal portuguese positive possible
  post postal postcode poster posting postmortem postpone pot potato potential pouch poultry pound powder power
  practice practitioner prague prairie praise precedence precipitation precise predict prefer preference prefix
  preflight premier premium prepaid prepare preprod presence present preserve preset president press pressure prestige
  pretty prevent preview previous price primary prime primitive principal print printer prior priority privacy private
  privilege prize pro probably probation probe problem procedure proceed process processor procure prod produce
  producer product profession professional profile profiler profit program progress project prominent promise promo
  promote prompt proof propel proper property proposal propose prospect prospecting protect protocol prototype proud
  provide provider province proxy prune psychology public publish publisher pudding pull pulse pump punk purchase pure
  purge purifier purple purpose pursue push put puzzle quad qualified qualifier qualify qualitative quality quantifier
  quantity quantum quarantine quarter quarterly query quest question queue quick quiet quit quite quiz quorum quota
  quote race rack radar radiant radio radiology radius rail railway rain rainbow rainy raise rake rally ramp ran ranch
  random range rank ranking rapid rare rate rather rating ratio raw reach react read reader readiness reading readme
  readonly ready real realistic really realm realtime reason rebase rebate reboot recall receipt receivable receive
  receiver recent recipe recipient recommend reconcile record recorder recording recover recovery recreation recruit
  recruiter rectangle recur recursive recycle red redact redeem redirect reduce reducer ref refactor refer reference
  referral refine reflect reform refresh refuge refund refuse regard reggae region regional register registry
  regression regular regulate reimburse reject relate relative relax relay release relevance relevant reliability
  relief rely remain remark remedy remember remind reminder remittance remote remove render renderer renew renewal
  renovate rent rental repair repeat replace replica replicaset reply repo report reporter repository represent
  representative reptile request requester require requisition rerun rescue research reseller reserve reset resharding
  resident residential resist resolve resolver resort resource respect respond response rest restaurant restore
  restrict result resume retail retailer retain retarget retire retreat retrieve retro retrospective retry return
  reunion reveal revenue reversal reverse revert review reviewer revise revoke revolution reward rhythm ribbon rice
  rich ride right ring rise risen risk rival road roadmap roam roast robot robust rock rocket role roll rollback
  rollout rollup romance romania romantic rome roof room root rope roster rotate rough round roundtrip route router
  routine row royal rubber rug rugby rule run runbook runner runtime rural rush russia russian rustic sacred saddle
  safe safety said sail salad salary sale salmon salt same sample sand sandal sandbox sandwich sat satellite satisfy
  saturday sauce saucer sauna save saving say scaffold scale scan scanner scarf scenario scene scenic schedule
  scheduler schema scheme scholarship school science scientist scooter scope score scrape scratch screen screening
  screenshot screw script scroll scrum sculpture sea seafood seal search seaside season seasonal seat seattle second
  secondary secret secretary sector secure security sedan see seed seedling seek seen segment select selector self
  sell seller semantic semaphore semester semi seminar semver send sender senior sense sensitive sensor sent sentence
  sentiment seoul sep separate separator sept september sequence serene serial serializer series serve server
  serverless service set setter setting settle setup seven several severe severity shade shadow shall shallow shanghai
  shape shard share she shed sheet shelf shell shelter shield shift shine ship shirt shock shoe shop shore short
  shortcut shorter shortlist shot should shovel show shower shrimp shuffle shut shutdown shuttle sibling side sidebar
  sidecar sight sign signal signature significant signin signup silent silicon silk silver similar simple simulate
  since singapore single sink site sitemap six size sketch ski skill skillet skin skip skirt slate sleep sleeve slice
  slide slider slim slot slow slower slug small smaller smallint smart smile smoke smooth smoothie snack snapshot
  sneaker snippet snooze snow soap soccer social society sock socket soda sofa soft soil solar sold sole solid solo
  solution solve some somebody someone something sometime somewhat song soon sort soul sound soup source south
  southern spa space spain spam span spanish spare spark spawn speak speaker spec special specialist specialty
  specific specify specimen spectrum speech speed spell spend spent sphere spice spike spin spinach spinner spirit
  splash split sponsor spoon sport sportswear spot spotlight spread spreadsheet spring sprinkler sprint squad square
  squash stable stack stacktrace stadium staff stage stainless stair stakeholder stale stall stamp stand standalone
  standard
  standby standup star start starter startup stash stat state statefulset states static stationery statistic
  statistics status stay steady steam steel step stereo stick sticker still stock stockholm stolen stool stop storage
  store storefront storm story straight strain strand strategic strategy strawberry stream street strength stress
  stretch strict strike string strip stripe strong struct structure stub stuck student studio study stuff style
  stylesheet sub subdomain subject submit subnet subscribe subscriber subsequent subset subsidy subtask subtle
  subtotal suburb subway succeed success successful such suede suffix sugar suggest suit suite sum summarize summary
  summer summit sunday sunny sunrise sunset super superior superuser supervisor supplier supply support suppress
  supreme surcharge sure surf surface surge surname surprise surround survey survive sushi suspect suspend suspicious
  sustain swap sweater sweden swedish sweep sweepstake sweet swim swimlane swimwear swing switch switzerland syllabus
  symbol symlink symphony sync synchronous syntax synthetic syrup system tab table tablet tackle taco tactic tag tail
  tailor taiwan take taken talent talk tall tank tap tape target tariff tarp task taste tax taxi tbd tea teach teacher
  team tech technician techno tee telemetry telephone tell temp temperature template temple temporary ten tenant
  tender tennis tent tentative term terminal terminate terrace territory tertiary test tester testnet texas text
  textarea
  textbox textile thailand than thank that the theater theatre their them theme then theory there therefore thermal
  thermostat these they thick thin thing think third thirty this those though thought thousand thread threat three
  threshold thriller thrive throttle through throughput throw thrown thu thumb thumbnail thunder thursday tick ticket
  tide tier tight tile timber time timeline timely timeout timer timesheet timestamp timezone tiny tip tire tissue
  title toaster today todo together toggle toilet token tokenizer tokyo told toll tomato tomorrow tone too took tool
  toolbar toolkit tooltip top topic topology torch torn toronto total tote touch tour tournament towel tower town toy
  trace tracer track tracker trade tradition traffic tragic trail trailer train trainee trainer tram tranquil
  transcode transcript transfer transform transient transit translate transparent transport trash travel treasure
  treasury treat tree trend triage trial tribute trigger trim trip triple trivial trophy tropical trouble trouser
  truck true truncate trunk trust try tube tue tuesday tuition tuna tune tunnel tuple turbo turkey turkish turn tutor
  tutorial twelve twenty twice twilight twin twist two type typecheck typical typo tyre ukraine ultimate ultra
  umbrella unassigned undefined under undergraduate underground underlying understand undo uniform union unique unit
  unite universal universe university unknown unless until upbeat update upgrade upload upon upper uppercase upsell
  upsert upstairs upstream uptime upvote urban urgency urgent usable usage use used useful user username uses using
  usual
  util utility vacancy vacant vacation vacuum valid validate validator valley valuable value valve van vancouver
  vanilla variable variance variant variety various vary varying vast vault vector vegan vegetable vegetarian vehicle
  velocity vendor venture venue verbose verdict verify vertex vertical very vessel veteran via vibe vibrant vice
  victory video vienna vietnam view viewer viewport village vine vineyard vintage violin virtual visibility vision
  visit visitor visual vital vitamin vivid vocal voice voicemail void volcano volt voltage volume volunteer vote
  voucher voyage voyager vulnerability wage wagon wait waitlist waive wake walk walking wall wallet walnut wander want
  ward wardrobe warehouse warm warn warning warranty warrior warsaw was wash washer waste watch watcher water
  watermark waterproof watt wave way weak wealth wear weather web webapp webhook webinar website websocket wed wedding
  wednesday week weekday weekend weekly weight welcome well wellness went were west western wet what whatever wheel
  when where whether which while whisper white whiteboard whitelist whitespace who whole wholesale whose why wide
  widget width wifi wiki wild wildcard wildlife win wind window wine wing winter wipe wire wireframe wireless wish
  with withdraw withdrawal withdrawn within without witness wizard won wonder wont wontfix wooden wool word work
  workaround workbook worker workflow workforce workload workout worksheet workshop workspace workstation worktree
  world worldwide worn worse worst worth would wrap wrapper wrench write writer written wrong yard year yearly yellow
  yes yesterday yet yield yoga yogurt york you your youth zealand zen zero zip zone zoom zurich`;

/** Products, formats, abbreviations and the prefixes of ids. */
export const SOFTWARE_WORDS = `
  acc acct ach addr adobe adyen airflow airtable alpine amazon amd amex amplitude amz angular ansible anthropic apac
  apache api apis apollo apt arg argo args arn asana asc astro atlassian attr aud avail avg avro aws azure babel
  basecamp bash baz bigint bigquery bitbucket bitcoin bluetooth bookworm braintree buildkite bun cad calendly canva
  cassandra cert cfg char chf chroma chrome chromium cidr circleci cli clickhouse clickup cloudflare cloudwatch cmd
  cny codex com conda conf confluence const consul copilot cors cpu cron crud csv ctrl ctx cuda curl cus cust cypress
  dag darwin databricks datadog debian deno dependabot deps desc devops dhl dir discord dist django docker dockerfile
  docusign docx dotnet dropbox dst duckdb dynamo dynamodb echo eks elasticsearch elem emea emp enum env envoy eof err
  eslint etag etc ethereum etl eur evt excel exe ext facebook faq fastapi fedex fedora fhir figma firebase firefox
  firestore flask flink flutter foo freshdesk func gatsby gbp gcloud gcp gemini geo gif git github gitlab gmail golang
  google gradle grafana graphql greenhouse grep grpc gui guid gusto gzip haiku haproxy hcl heic helm heroku hive href
  html http https hubspot iam ibm ids idx img impl ini instagram int intel intercom inv ios ipad iphone ipynb iso
  istio jaeger java javascript jenkins jest jira jpeg jpg jpy json jsonl jupyter kafka kanban kibana klarna klaviyo
  kotlin kube kubectl kubelet kubernetes lambda lang langchain laravel len lighthouse linkedin linux llama localhost
  lodash loki looker lua mac macbook macos mailchimp makefile mariadb markdown marketo mastercard maven mcp mem
  memcached metabase microsoft middleware milvus mime min miro mistral mixpanel mod mongo mongodb mov mozilla mqtt msg
  mysql namespace nano nats neo netflix netlify netsuite nextjs nginx nil nodejs nomad noop noreply nosql notion npm
  npx num numpy nuxt nvidia oauth obj obsidian odata oid oidc okta ollama oncall onedrive onnx openai openapi opensearch
  opentelemetry opsgenie opus oracle ord otel otlp outlook pagerduty pandas parquet paypal pdf perf perl php pid
  pinecone pip pkg plaid playwright pmt png pnpm postgres postgresql postman powerpoint powershell pptx prisma prj
  proj prometheus proto protobuf pubsub puppeteer pydantic pypi pytest python pytorch qdrant qty quickbooks rabbitmq
  rds rec reddit redis redshift regex remix renovate repro req res rev rust saas safari salesforce saml samsung sap sass
  scala scss sdk sec sendgrid sendmail sentry seo sepa seq servicenow sha sharepoint shopify sklearn sku sla slack slo
  smtp snowflake snyk sonarqube sonnet sonos splunk spotify sql sqlite src sre sso std stderr stdin stdio stdout str
  stripe sudo supabase superset svc svelte svg swagger swift symfony sys systemctl systemd tableau tailwind tar tcp
  telegram tempo ten tensorflow terraform tiff tiktok tmp toml traefik trello tsx twilio twitter txn txt typescript
  uber ubuntu udp uid unicode unix uri url usa usb usd usps usr utc utf uuid valkey var varchar venmo vercel vim visa
  vite vitest vpc vpn vue wasm wav weaviate webkit webp webpack wget whatsapp wordpress workday www xero xlsx xml yaml
  yarn yml youtube zapier zendesk zigbee zsh zwave`;

/** States and business terms in German, Spanish, French, Portuguese, Italian and Dutch. */
export const OTHER_LANGUAGES_WORDS = `
  aberto abgelehnt abgeschlossen abierto actif activo aktiv alta angebot annullato annulé aperto aprobado aprovado
  ativo attente attivo auftrag baja bancaire bearbeitung bestellung betaald bezahlt boleto bonifico borrador brouillon
  buchhaltung camino cancelado carta carte cartão cerrado chiuso cliente commande completado concluído confirmado
  contrat contrato cours crédito devis dringend débito efectivo einkauf entregado entwurf enviado envoyé erledigt
  expédié factura facture factuur fattura fatura fehler fermé gebucht geliefert geschlossen hoch inactivo inaktiv
  karte kreditkarte kunde lager lastschrift livré mittel neu nicht niedrig nouveau nuevo offen ordine ouvert pagada
  pagado pagato pago payé payée pedido pendente pendiente pix privat proceso producto rechazado rechnung spedito
  storniert tarjeta terminé transferencia urgente urlaub validé ventas versand versendet vertrag vertrieb verzonden
  virement überweisung`;

/** Frequent given names that are seldom anything else. One of these needs no capital and no surname to count. */
export const GIVEN_NAMES = `
  aaron abdul abigail adam adrian ahmed aisha akira alan albert alejandro alessandro alex alexander alexandra alfred
  alice alicia amanda amelia amir amit amy andrea andreas andrew angela anil anita anna anne anthony antonio arjun
  arthur ashley barbara benjamin betty beverly bob brandon brenda brian bruce camille carl carlos carmen carol
  caroline catherine charles charlie chloe chris christian christina christine christopher claire clara cynthia
  daniel daniela dave david deborah dennis diana diane diego dmitri donald donna dorothy douglas dylan edward elena
  elizabeth ella emily emma eric erik ethan eva evelyn fatima felix fernando francesco francois frank fred gabriel
  gary george giovanni giulia giuseppe greg gregory hannah hans harold harry hassan heather helen henry hiroshi ian
  ibrahim igor isabel isabella ivan jacob jacques james jane janet jason javier jeff jeffrey jennifer jenny jeremy
  jerry jessica jill jim joan joe johann john jonathan jorge jose joseph josh joshua joyce juan judith julie justin
  karen karl kate katherine kathleen katie keith kelly kenji kenneth kevin kimberly klaus kyle larry laura lauren
  leah liam linda lisa liz luca lucas lucia lucy luis luke manuel marco margaret marie mario martha martin mary matt
  matthew megan melissa michael michelle miguel mike mohamed mohammed muhammad nancy natalia natalie nathan nicholas
  nicolas nicole noah olga oliver olivia omar pablo pamela patricia patrick paul paula pedro peter philip pierre
  priya rachel rahul raj rajesh raymond rebecca ricardo richard robert roberto roger ronald ruth ryan samantha
  samuel sandra sara sarah scott sean sergei sharon shirley simon sophia sophie stefan stephanie stephen steve
  steven susan takashi teresa thomas tim timothy tom tony tyler victor vincent walter wendy william wolfgang yuki
  yusuf zachary zoe`;
