"""What the words of a key say about its value. Patterns are searched in the output of `key_words`."""

import re
from functools import lru_cache


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})\b")


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})$")


def _only(words: str) -> re.Pattern[str]:
    return re.compile(rf"^({'|'.join(words.split())})$")


# Keys that hold a record's fields and say nothing themselves.
WRAPPER = _only(
    "properties attributes fields node nodes edges data source value values snippet main details profile "
    "statistics"
)
# The member that stands for its object, the best first.
NAMING = (
    *("display name", "full name", "real name", "name", "title", "label", "plain text", "login", "username"),
    *("nickname", "email", "email address", "date time", "date", "amount", "value", "total count", "text"),
    *("rendered", "common", "formatted", "summary", "description", "content"),
)
# Members that only say of what type their parent is.
TYPE_KEY = _only(r"select multi\sselect rich\stext number people shop\smoney money set utc local")

MACHINE = _ending(
    "id ids uu?id uid gid sid guid etag cursor token hash sha typename slug href uri self checksum secret "
    "password signature fingerprint arn rev revision sequence position index sort order\\sby object livemode "
    "locale zone timezone tz offset color colour icon avatar image img thumbnail photo picture logo mime "
    "lat lng lon latitude longitude coordinates bbox schema association (track|disc|line|row)\\snumber"
)
REFERENCE = _ending("number no nr key identifier reference ref sku code symbol ticker")
CODE = _ending("year zip postcode plz phone mobile tel fax version isbn ean iban port")
TITLE = _only(
    r"((full|display|real)\s?)?name (display\s)?title subject summary headline label topic titel nom nombre"
)
NAMED = _ending("name title")
FIRST_NAME = _only(r"(first|given)\s?name")
LAST_NAME = _only(r"(last|family|sur)\s?name")
PROSE = _ending(
    "description body text message content notes? comment details? excerpt snippet bio "
    "overview preview agenda"
)
STATUS = re.compile(r"\b(status|stage|priority|severity|health|phase|outcome|conclusion|state)$|^level$")
STAGE = re.compile(r"stage|\b(phase|column|lane)$")
STAGE_ORDER = tuple(
    re.compile(step)
    for step in (
        *(
            "backlog|lead|prospect|new|applied",
            "to.?do|open|ready|contact|appointment|discover",
            "qualif|screen",
        ),
        *("progress|doing|demo|present|interview", "propos|review|quote|offer", "negotiat|contract|test"),
        *("won|done|complete|hired", "lost|cancel|reject"),
    )
)
CATEGORY = _any(
    "type kind category categories tags? labels? plan tier role reason method action "
    "event department team genres? brand language"
)
PARTY = _any(
    "customer client owner assignees? assigned user author actor sender from contact company account vendor "
    "organi[sz]er organi[sz]ation creator reporter requester attendees? merchant supplier "
    "host artists? by rep"
)
ACTOR = _any("user author actor sender from by creator committer username")
PLACE = _ending("location place venue room address city country region")
# Countries whose addresses read "Hauptstraße 5".
NUMBER_AFTER_STREET = _only(
    "de at ch nl be es it pt dk se no fi pl br germany deutschland austria switzerland netherlands spain italy "
    "denmark sweden norway finland poland brazil"
)
ACTION = _ending("action event activity verb type")

TIME = re.compile(r"\b(at|on|ts|dt|time|timestamp|created|updated|modified|due|start|end|expires?)\b|date")
START = re.compile(r"\b(dt)?(start|starts|begin|begins|scheduled|appointment|departure|check in)")
END = re.compile(r"\b((dt)?ends?|finish|until|arrival|check out)\b")
STAMP = _any("timestamp ts occurred")
CHANGED = re.compile(r"updat|modif|edit|chang|sync")
PERIOD = _only(r"year month quarter week day period hour date time")

PERCENT = _any("pct percent percentage humidity")
RATIO = re.compile(
    r"\b(ratio|probability|ctr|margin|share|uptime|progress|confidence|utili[sz]ation|accuracy)$"
    r"|\b(win|close|conversion|churn|open|click|through|bounce|success|error|failure|growth|retention|tax"
    r"|response|interest|unemployment|completion|hit|refund|discount|engagement|pass|occupancy) rate$"
)
MONEY = re.compile(
    r"\b(amount|amt|prices?|revenues?|costs?|earnings|balance|salary|spend|spent|budget"
    r"|fees?|profit|mrr|arr|cents?|subtotal"
    r"|income|expenses?|money|gmv|ltv|aov|micros|betrag|preis|umsatz|montant|prix|importe|precio)\b"
    r"|\b(deal|order|pipeline|lifetime|contract|grand|invoice) (value|total)$|\bmarket cap$"
)
# Money only where a currency stands beside it.
MAYBE_MONEY = _any(
    "total value tax discount shipping net gross paid due sales refund(ed)? sum payment payout charged? "
    "donat(ion|ed) deposit credit debit wage rent turnover billed invoiced owed outstanding raised"
)
# `total_orders` counts things, even beside a currency.
TALLY = re.compile(
    r"\btotal (?!(sale|taxe|charge|payment|payout|discount|refund|saving|due|wage|deposit|credit|debit|donation"
    r"|asset|liabilitie|proceed|tip|gros|los)s$)\w+s$"
)
COUNT = _any("count quantity qty growth change rank number num units items days hours minutes seconds")
CURRENCY = re.compile(r"\bcurrency( code| iso code| ref)?$")
# The vocabulary of card payments, whose APIs count in the currency's smallest unit.
PAYMENTS = re.compile(r"\b(refund|captur|psp|card|payout|receipt|livemode|acquirer)")

PAGING = re.compile(
    r"\b(page|paging|pagination|cursor|next|has more|offset|skip|limit|max results|num found"
    r"|total (count|results|size)|(row|result|record|odata) count)\b"
)
ENVELOPE = _only(
    "ok success code cod message msg kind object took count total size length meta links version copyright "
    r"request\sid timed\sout error errors status\scode type"
)
LIST = _only("data items results? records rows list values? hits entries nodes edges features elements docs")
ASIDE = _any("errors warnings included includes links facets aggregations columns cols headers schema meta")
# Lists that are one value of their record, and no section of a page.
ATTACHED = _only("images photos pictures tags labels genres categories options")
LINES = _ending("lines items products positions charges services entries cart")
HISTORY = _any(
    "activity activities timeline history logs? messages commits comments audit changes feed posts"
)
AGENDA = _any("appointments meetings bookings reservations sessions shifts calendar schedule agenda")

# Keys in one word, such as `lastmodifieddate`.
_GLUED = re.compile(
    r"^(last(?=[a-z]{4})|first(?=name))?(|created?|modified|updated|closed?|due|start|end"
    r"|issue|deal|lifecycle"
    r"|job|company|birth|lead|content|mobile)(date|time|type|stage|name|title|status|phone)$"
)
_CAPITALS = _any("id url api mrr arr nps sku ctr vat pdf ip cpu usd eur gbp gdp")


@lru_cache(maxsize=4096)
def key_words(key: str) -> str:
    """`totalAmount`, `total_amount` and `Total amount (€)` all give "total amount"."""
    spaced = re.sub(
        r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", re.sub(r"\(.*\)|__c$", "", key)
    )
    said = " ".join(re.findall(r"[^\W_]+", spaced)).lower()
    return " ".join(filter(None, glued.groups())) if (glued := _GLUED.match(said)) else said


def humanise(key: str) -> str:
    """Anything but a plain identifier was written for people, and stays as it is."""
    key = re.sub(r"^\d+\. ", "", key)
    if not re.fullmatch(r"[\w$@.:-]+", key, re.ASCII) or re.fullmatch(r"[A-Z\d]{2,4}|[\d-]+", key):
        return key
    words = _CAPITALS.sub(lambda found: found[0].upper(), key_words(key)) or key
    return words[0].upper() + words[1:]
