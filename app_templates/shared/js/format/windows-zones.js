// The zone names that Outlook sends, without "Standard Time", and a city whose clocks each one follows.

/** A name with no city is its own city. */
const CITIES = {
  America:
    "Aleutian:Adak,Alaskan:Anchorage,Pacific:Los_Angeles,Pacific (Mexico):Tijuana,US Mountain:Phoenix," +
    "Mountain:Denver,Mountain (Mexico):Mazatlan,Yukon:Whitehorse,Central America:Guatemala,Central:Chicago," +
    "Central (Mexico):Mexico_City,Canada Central:Regina,SA Pacific:Bogota,Eastern:New_York," +
    "Eastern (Mexico):Cancun,US Eastern:Indianapolis,Cuba:Havana,Haiti:Port-au-Prince,Atlantic:Halifax," +
    "Paraguay:Asuncion,Venezuela:Caracas,Central Brazilian:Cuiaba,SA Western:La_Paz,Pacific SA:Santiago," +
    "Newfoundland:St_Johns,E. South America:Sao_Paulo,SA Eastern:Cayenne,Argentina:Buenos_Aires," +
    "Greenland:Godthab,Montevideo,Bahia",
  Europe:
    "GMT:London,W. Europe:Berlin,Central Europe:Budapest,Romance:Paris,Central European:Warsaw," +
    "GTB:Bucharest,E. Europe:Chisinau,FLE:Kiev,Turkey:Istanbul,Belarus:Minsk,Russian:Moscow,Kaliningrad",
  Africa:
    "Greenwich:Abidjan,Morocco:Casablanca,W. Central Africa:Lagos,Egypt:Cairo,South Africa:Johannesburg," +
    "Libya:Tripoli,Namibia:Windhoek,Sudan:Khartoum,E. Africa:Nairobi",
  Asia:
    "Jordan:Amman,Middle East:Beirut,Syria:Damascus,Israel:Jerusalem,Arabic:Baghdad,Arab:Riyadh,Iran:Tehran," +
    "Arabian:Dubai,Azerbaijan:Baku,Georgian:Tbilisi,Caucasus:Yerevan,Afghanistan:Kabul,West Asia:Tashkent," +
    "Ekaterinburg:Yekaterinburg,Pakistan:Karachi,India:Kolkata,Sri Lanka:Colombo,Nepal:Kathmandu," +
    "Central Asia:Bishkek,Bangladesh:Dhaka,Myanmar:Yangon,SE Asia:Bangkok,China:Shanghai,Korea:Seoul," +
    "Singapore,Taipei,Tokyo,Ulaanbaatar,Vladivostok",
  Australia:
    "W. Australia:Perth,Cen. Australia:Adelaide,AUS Central:Darwin,E. Australia:Brisbane,AUS Eastern:Sydney," +
    "Tasmania:Hobart",
  Pacific:
    "Hawaiian:Honolulu,West Pacific:Port_Moresby,Central Pacific:Guadalcanal,New Zealand:Auckland," +
    "Tonga:Tongatapu,Samoa:Apia,Fiji",
  Atlantic: "Azores,Cape Verde:Cape_Verde",
};

/**
 * "Pacific Standard Time" as "America/Los_Angeles". Any other name passes through.
 * @param {string} name
 */
export function ianaZone(name) {
  const short = name.replace(" Standard Time", "");
  for (const [region, cities] of short === name ? [] : Object.entries(CITIES)) {
    const found = cities.split(",").find((entry) => entry.split(":")[0] === short);
    if (found) return `${region}/${found.split(":").pop()}`;
  }
  return name;
}
