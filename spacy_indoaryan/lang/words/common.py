"""Lists that hold for all five languages. Spelling is free: they are matched by norm."""

NUMBER_WORDS = """
शून्य एक दो तीन चार पाँच छह छः सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस
बीस तीस चालीस पचास साठ सत्तर अस्सी नब्बे सौ हजार लाख करोड़ अरब खरब मिलियन बिलियन ट्रिलियन
आधा डेढ़ ढाई सवा साढ़े पौने पच्चीस पचीस
"""

ABBREVIATIONS = """
डॉ डा प्रो प्रा पं स्व इं इंजी एड अधि मो मु चौ कु चि कै कप्त ब्रि लेफ्टि मि
रु रू नं सं पृ क्र दि वि लि कं ई.पू वि.सं फिल उदा अनु संपा सम्पा प्र उ पो जि ता.क
कि.मी कि.ग्रा से.मी मि.मी मि.ली ग्रा उ.प्र म.प्र हि.प्र आ.व ने.क.पा गा.वि.स न.पा
श्री श्रीमती सुश्री सु न्या इन्जि इंजि किमी सेमी मी किग्रा मिमी ई.सं ले.ज
dr mr mrs ms prof sr jr st smt shri lt col gen capt rs vs pvt ltd inc co corp dept govt
vol pp fig approx e.g i.e a.m p.m ph.d b.sc m.sc b.tech m.tech
"""

# The English alphabet as initials are written; Nepali prefers the short vowels.
INITIALS = """
ए बी सी डी ई इ एफ जी एच आई आइ जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू डब्लू डब्ल्यु
एक्स वाई जेड
बि सि डि जि पि टि यु वि भी भि क्यु डब्लु वाइ यस यम यन यल एससी एसी
"""

# Where these are words too, they are still initials more often than the last word of a sentence.
LIKELY_INITIALS = "पी सी"

# One-syllable words that end sentences, and so are no part of an abbreviation.
FINAL_WORDS = "है हैं था थे थी थीं हो हों हूँ की दी ली दें लें छ छु छौं छन् बा हे छी छै हऽ"

# Words in which a colon stands for the visarga: before the rest of the word, and at its end.
VISARGA_PREFIXES = "दु नि पुन अंत प्रात मन अध तप नम स्वत यश वय रज चतु बहि"
VISARGA_WORDS = """
अत पुन प्राय प्रात नम छ छि स्वत अंतत क्रमश मुख्यत संभवत पूर्णत फलत मूलत वस्तुत विशेषत सामान्यत
साधारणत अंशत अक्षरश शब्दश शतश कोटिश स्वभावत परिणामत प्रथमत प्रधानत स्पष्टत प्रत्यक्षत तत्वत
तत्त्वत यथार्थत सिद्धांतत व्यवहारत अनिवार्यत सर्वत संपूर्णत संक्षेपत निष्कर्षत शनै अंत
इतस्तत आपातत प्रमुखत अधिकांशत न्यायत जन्मत मूलभूतत अनुमानत प्रकटत प्रायश प्रष्टत
"""

# After a closing quote, these show that the sentence goes on.
CONTINUATIONS = """
और कहकर कहते कहता कहती कह कहके कहि कहिके कहैत कहत बोलकर बोलते सुनकर सुनते सुनके पूछकर पूछते
का की के को में मे से सँ पर ने केँ जैसे जैसा जैसी वाला वाली वाले नामक आदि इत्यादि
भनेर भन्दै भनी भनि भन्ने भन्दा भनेको भनेका भनेकी भने भनिन् भन्यो भन्छन् भन्नु भन्न ले लाई मा
बाट जस्ता जस्तो नै
"""

# A short clause that ends in one of these reports the quotation before it.
SPEECH_VERBS = """
कहा पूछा बोला बोली बोले बताया चिल्लाया चिल्लाई पुकारा भने भनिन् भन्यो भनें भन्नुभयो भन्छन्
भन्छिन् सोधे सोधिन् सोध्यो सोधें बताए बताइन् बताउनुभयो थपे कहलस कहले कहली कहलन पुछलस पुछले
पुछली पूछलस बोलल कहलक कहलनि कहलखिन कहलथिन पुछलक पुछलनि बजलाह बजलीह बाजल कहलका कहलकइ पुछलका
"""
