"""The astronomy on each card, by card id. Figures that new surveys keep changing are left out."""

from collections.abc import Mapping
from types import MappingProxyType

FACTS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        # Planets
        "mercury": (
            "It is the smallest planet and the closest to the Sun.",
            "Its year lasts 88 Earth days.",
            "It spins three times for every two orbits.",
        ),
        "venus": (
            "Thick carbon dioxide keeps its ground near 465 °C, the hottest of any planet.",
            "It spins backwards, and one turn takes longer than its year.",
            "Its clouds are made of sulphuric acid.",
        ),
        "earth": (
            "Water covers about 71% of its surface.",
            "It is the densest planet in the Solar System.",
            "Its seasons come from an axis that leans by about 23 degrees.",
        ),
        "mars": (
            "Rusty dust gives it its red colour.",
            "Its volcano Olympus Mons is more than twice as high as Everest.",
            "Its day is about 40 minutes longer than ours.",
        ),
        "jupiter": (
            "It has more than twice the mass of all the other planets together.",
            "It spins once in just under ten hours, faster than any other planet.",
            "Its Great Red Spot is a storm that has been watched since the 1800s.",
        ),
        "saturn": (
            "Its rings are made almost wholly of water ice.",
            "It is the only planet that is less dense than water.",
            "A six-sided jet stream circles its north pole.",
        ),
        "uranus": (
            "It orbits on its side, tilted by about 98 degrees.",
            "Found by William Herschel in 1781, it was the first planet discovered by telescope.",
            "Methane in its air makes it blue-green.",
        ),
        "neptune": (
            "It was found in 1846, where calculation said that it would be.",
            "Its winds reach about 2,000 km/h.",
            "One orbit takes it about 165 Earth years.",
        ),
        "pluto": (
            "Clyde Tombaugh discovered it in 1930.",
            "It counted as the ninth planet until 2006, when it was classed as a dwarf planet.",
            "In 2015 New Horizons showed a bright, heart-shaped region of nitrogen ice on it.",
        ),
        # Moons
        "luna": (
            "It always turns the same face to Earth.",
            "It drifts away from us by almost 4 cm a year.",
            "People first walked on it in July 1969.",
        ),
        "phobos": (
            "It orbits faster than Mars spins, so it rises in the west.",
            "Tides are slowly drawing it down towards Mars.",
            "Its largest crater, Stickney, is about 9 km wide.",
        ),
        "deimos": (
            "It is the smaller moon of Mars, about 12 km across.",
            "Asaph Hall found it in 1877, six days before Phobos.",
            "Its name is Greek for dread.",
        ),
        "charon": (
            "It is about half as wide as Pluto.",
            "It and Pluto always show each other the same face.",
            "Its north pole wears a dark red cap.",
        ),
        "io": (
            "No other world in the Solar System is as volcanically active.",
            "Jupiter's tides knead it and keep its inside hot.",
            "Sulphur paints it yellow, orange and red.",
        ),
        "europa": (
            "There is strong evidence of a salty ocean under its ice.",
            "Its smooth surface has many long cracks and few craters.",
            "It is a little smaller than our Moon.",
        ),
        "ganymede": (
            "It is the largest moon in the Solar System, wider than Mercury.",
            "It makes a magnetic field of its own.",
            "It orbits once while Europa orbits twice and Io four times.",
        ),
        "callisto": (
            "Its ancient surface is covered in craters.",
            "It is the outermost of the four moons that Galileo saw in 1610.",
            "It is nearly as wide as Mercury, with about a third of the mass.",
        ),
        "titan": (
            "Its nitrogen atmosphere is thicker than Earth's.",
            "It has rain, rivers and lakes of liquid methane and ethane.",
            "The Huygens probe landed on it in 2005.",
        ),
        "rhea": (
            "It is Saturn's second-largest moon.",
            "It is about three parts ice to one part rock.",
            "Giovanni Cassini discovered it in 1672.",
        ),
        "iapetus": (
            "One side is as dark as coal and the other as bright as snow.",
            "A high ridge along its equator makes it look like a walnut.",
        ),
        "dione": (
            "The bright wisps on its trailing side are cliffs of ice.",
            "Two tiny moons, Helene and Polydeuces, share its orbit.",
            "Giovanni Cassini discovered it in 1684.",
        ),
        "titania": (
            "It is the largest moon of Uranus.",
            "It is named after the fairy queen in A Midsummer Night's Dream.",
            "One of its canyon systems runs for about 1,500 km.",
        ),
        "oberon": (
            "It is the outermost of the five large moons of Uranus.",
            "William Herschel found it and Titania on one night in 1787.",
            "Its craters, such as Hamlet, are named after Shakespeare's characters.",
        ),
        "umbriel": (
            "It is the darkest of the five large moons of Uranus.",
            "A bright ring lies on the floor of its crater Wunda.",
            "It is named after a gloomy sprite in a poem by Alexander Pope.",
        ),
        "ariel": (
            "It has the brightest surface of the five large moons of Uranus.",
            "Long rift valleys cross its icy plains.",
            "William Lassell discovered it in 1851.",
        ),
        "triton": (
            "It is the only large moon that orbits against its planet's spin.",
            "It was probably captured from the Kuiper belt.",
            "In 1989 Voyager 2 saw plumes rising 8 km above its nitrogen ice.",
        ),
        "proteus": (
            "It is Neptune's second-largest moon, about 420 km across.",
            "It is so dark and so close to Neptune that it was missed until 1989.",
            "It is lumpy rather than round.",
        ),
        "nereid": (
            "It is about seven times as far from Neptune at one end of its orbit as at the other.",
            "One orbit takes it about 360 Earth days.",
            "Gerard Kuiper discovered it in 1949.",
        ),
        "larissa": (
            "It was first noticed in 1981, when it briefly hid a star.",
            "It is a cratered lump about 200 km across.",
            "It circles Neptune in about 13 hours.",
        ),
        # Asteroids
        "ceres": (
            "It is the largest body in the asteroid belt, and a dwarf planet.",
            "Giuseppe Piazzi found it on 1 January 1801, before any other asteroid.",
            "The bright spots in its crater Occator are salt.",
        ),
        "pallas": (
            "Found in 1802, it was the second asteroid known.",
            "Its orbit is steeply tilted, by about 35 degrees.",
            "The element palladium is named after it.",
        ),
        "vesta": (
            "It is the brightest asteroid, at times visible to the naked eye.",
            "Pieces of it have fallen to Earth as meteorites.",
            "The Dawn spacecraft orbited it from 2011 to 2012.",
        ),
        "hygiea": (
            "It is the fourth-largest body in the asteroid belt, and nearly round.",
            "Its dark surface is rich in carbon.",
            "It is named after the Greek goddess of health.",
        ),
        "eros": (
            "Found in 1898, it was the first near-Earth asteroid known.",
            "In 2001 NEAR Shoemaker touched down on it: the first landing on an asteroid.",
            "It is about 34 km long and a third as wide.",
        ),
        "ida": (
            "It was the first asteroid shown to have a moon.",
            "The Galileo spacecraft passed it in 1993 on the way to Jupiter.",
            "It spins once in under five hours.",
        ),
        "gaspra": (
            "It was the first asteroid seen up close, by the Galileo spacecraft in 1991.",
            "It is a stony body about 18 km long.",
            "It is named after a resort on the Black Sea.",
        ),
        "mathilde": (
            "It takes more than 17 days to spin once.",
            "It reflects only about 4% of the light that reaches it.",
            "It is so porous that about half of it may be empty space.",
        ),
        # Comets
        "halley": (
            "It returns about every 76 years, as it did in 1910 and 1986.",
            "Its visit of 1066 is stitched into the Bayeux Tapestry.",
            "Its dust makes the Orionid and Eta Aquariid meteor showers.",
        ),
        "encke": (
            "It circles the Sun in only 3.3 years.",
            "It is named after Johann Encke, who worked out its orbit in 1819.",
            "It is linked to the Taurid meteor showers.",
        ),
        "hale-bopp": (
            "It could be seen with the naked eye for about 18 months, in 1996 and 1997.",
            "Alan Hale and Thomas Bopp found it separately on one night in 1995.",
            "It will not be back for more than 2,000 years.",
        ),
        "hyakutake": (
            "It passed about 15 million km from Earth in March 1996.",
            "Yuji Hyakutake discovered it with binoculars.",
            "It was the first comet seen to give off X-rays.",
        ),
        "swift-tuttle": (
            "Its dust makes the Perseid meteors every August.",
            "It circles the Sun in about 133 years.",
            "Its nucleus is about 26 km wide.",
        ),
        "borrelly": (
            "Its nucleus is about 8 km long and shaped like a bowling pin.",
            "Deep Space 1 flew past it in 2001.",
            "Alphonse Borrelly discovered it from Marseille in 1904.",
        ),
        "tempel": (
            "In 2005 Deep Impact hit Tempel 1 with a copper-cored probe to see what lay inside.",
            "The Stardust spacecraft photographed the scar in 2011.",
            "Wilhelm Tempel discovered it in 1867.",
        ),
        "shoemaker-levy": (
            "Jupiter's tides broke Shoemaker-Levy 9 into a string of pieces in 1992.",
            "The pieces struck Jupiter in July 1994, leaving dark marks that lasted for months.",
            "It was the first comet seen orbiting a planet.",
        ),
        # Wilds
        "planet-x": (
            "Percival Lowell gave this name to a planet that he expected beyond Neptune.",
            "The search for it turned up Pluto, which was far too small to fit.",
            "Its supposed pull on Uranus vanished once Voyager 2 had weighed Neptune.",
        ),
        "wild-dactyl": (
            "Dactyl is both an asteroid and a moon: it orbits the asteroid Ida.",
            "It is only about 1.4 km across.",
            "It was spotted in pictures that the Galileo spacecraft took in 1993.",
        ),
        "wild-cruithne": (
            "Cruithne is an asteroid that takes almost exactly a year to circle the Sun.",
            "It has been called Earth's second moon, though it does not orbit Earth.",
            "Seen from Earth, its bean-shaped loops slowly trace out a horseshoe.",
        ),
        "wild-chiron": (
            "Chiron is catalogued both as a minor planet and as a comet.",
            "It is a centaur, and spends most of its orbit between Saturn and Uranus.",
            "Charles Kowal discovered it in 1977.",
        ),
        "wild-phoebe": (
            "Phoebe orbits Saturn backwards, and is probably a captured, comet-like body.",
            "It was the first moon discovered in photographs.",
            "Its dust forms a huge, faint ring around Saturn.",
        ),
        # Actions
        "reverse": (
            "At times a planet seems to move backwards among the stars: retrograde motion.",
            "It is a trick of perspective, as when Earth overtakes Mars on the inside.",
            "Many small outer moons really do orbit against their planet's spin.",
        ),
        "lose-moon": (
            "Tides can tear apart a moon that strays inside its planet's Roche limit.",
            "Phobos is expected to break up or hit Mars within about 50 million years.",
            "Saturn's rings may be the remains of a shattered moon.",
        ),
    }
)
